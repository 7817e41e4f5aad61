# Copies a page, and puts each style sheet and script that it links to in place of the link.
# `folder` holds those.

function inline(tag, path,    line, status) {
    print "<" tag ">" (tag == "script" ? "\"use strict\";" : "")
    while ((status = (getline line < path)) > 0)
        print line
    if (status < 0) {
        print FILENAME ": cannot read " path | "cat >&2"
        exit 1
    }
    close(path)
    print "</" tag ">"
}

BEGIN { FS = "\"" }
/^<link rel="stylesheet" href=/ { inline("style", folder "/" $4); next }
/^<script src=/ { inline("script", folder "/" $2); next }
{ print }
