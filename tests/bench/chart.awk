# Draws docs/speed.svg from the first table of docs/performance.md:
#     awk -f tests/bench/chart.awk docs/performance.md >docs/speed.svg
function x(n) { return 70 + (n - 14) * 60 }
function y(seconds) { return 330 - (log(seconds) / log(10) + 3) * 50 }
function text(left, top, anchor, colour, words) {
    printf "<text x=\"%d\" y=\"%d\" text-anchor=\"%s\" fill=\"%s\">%s</text>\n", left, top, anchor, colour, words
}
BEGIN { FS = " *[|] *"; colour[3] = "#1746a2"; colour[4] = "#b3541e"; colour[5] = "#2e7d32" }
/^[|] n [|]/ && !tables++ { for (i in colour) name[i] = $i }
tables == 1 && $2 ~ /^[0-9]+$/ {
    for (i in colour)
        if ($i + 0 > 0) points[i] = points[i] sprintf(" %d,%.1f", x($2), y($i + 0))
}
END {
    print "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 600 380\" font-family=\"sans-serif\" font-size=\"13\">"
    print "<rect width=\"600\" height=\"380\" fill=\"#fff\"/>"
    split("1 ms,10 ms,0.1 s,1 s,10 s,100 s,1000 s", label, ",")
    for (i = 1; i <= 7; i++) {
        printf "<path d=\"M70 %d H550\" stroke=\"#ddd\"/>\n", 380 - 50 * i
        text(62, 384 - 50 * i, "end", "#444", label[i])
    }
    for (n = 14; n <= 22; n++) text(x(n), 350, "middle", "#444", n)
    text(310, 372, "middle", "#444", "board size n, counted on one core")
    for (i = 3; i <= 5; i++) {
        printf "<polyline points=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"2.5\"/>\n", points[i], colour[i]
        printf "<path d=\"M350 %d h24\" stroke=\"%s\" stroke-width=\"2.5\"/>\n", top = 310 - 19 * line++, colour[i]
        text(380, top + 4, "start", colour[i], name[i])
    }
    print "</svg>"
}
