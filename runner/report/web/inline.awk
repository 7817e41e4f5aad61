# Copies a page, and puts each style sheet and script that it links to in place of the link.

function inline(tag, name,    path, line, status) {
    path = folder "/" name
    print "<" tag ">"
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
/^<link rel="stylesheet" href=/ { inline("style", $4); next }
/^<script src=/ { inline("script", $2); next }
{ print }
