/* The attributes that the drawings share. A style is some of these in a row. */
#ifndef PROBLEMS_STYLES_H
#define PROBLEMS_STYLES_H

#define INK "#1c2430"
#define QUIET "#566070"
#define FAINT "#d9dee5"
#define FILL(colour) " fill=\"" colour "\""
#define STROKE(colour) " stroke=\"" colour "\""
#define LINE(colour, width) FILL("none") STROKE(colour) " stroke-width=\"" #width "\""
#define DASHED " stroke-dasharray=\"4 3\""
#define CLASS(name) " class=\"" name "\""
#define CENTRED " text-anchor=\"middle\""
#define RIGHT " text-anchor=\"end\""
#define BOLD " font-weight=\"700\""
#define FRESH " data-fresh=\"true\"" FILL("#ffd65c") STROKE(INK) " stroke-width=\"2\""
#define SETTLED FILL("#cfe3f3") STROKE("#33617f")
#define LOOSE FILL("#f3f5f8") STROKE(QUIET)

#endif
