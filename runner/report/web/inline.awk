# Copies a page, and puts each style sheet and script that it links to in place of the link.
# Each is taken from the first of the `folders` that has it.

function inline(tag, name,    count, folder, i, line, path, status) {
    print "<" tag ">" (tag == "script" ? "\"use strict\";" : "")
    count = split(folders, folder, " ")
    status = -1
    for (i = 1; i <= count && status < 0; i++) {
        path = folder[i] "/" name
        while ((status = (getline line < path)) > 0)
            print line
        close(path)
    }
    if (status < 0) {
        print FILENAME ": cannot read " name | "cat >&2"
        exit 1
    }
    print "</" tag ">"
}

BEGIN { FS = "\"" }
/^<link rel="stylesheet" href=/ { inline("style", $4); next }
/^<script src=/ { inline("script", $2); next }
{ print }
