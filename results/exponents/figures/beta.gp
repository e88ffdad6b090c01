# Written by svmrates. To redraw, run gnuplot beta.gp in this folder. ca651f7b
set encoding utf8
name = "beta"
data = name.".dat"
width = 800.0; height = 425.0
# Okabe and Ito's colours, which stay distinct under colour blindness.
blue = "#0072B2"; red = "#D55E00"; green = "#009E73"; purple = "#CC79A7"; orange = "#E69F00"; sky = "#56B4E9"
grey = "#777777"; pale = "#E8E8E8"
# Pixels from the left edge and from the foot of the title, as screen coordinates.
across(pixels) = pixels / width
down(pixels) = 1 - (25 + pixels) / height

do for [extension in "svg pdf"] {
  if (extension eq "svg") {
    set terminal svg size width, height font "sans-serif,11" background "white"
  } else {
    set terminal pdfcairo size width / 96, height / 96 font "sans-serif,11" fontscale 0.5625 linewidth 1.1
  }
  set output name.".".extension
  reset
  dot = extension eq "svg" ? 0.8 : 0.68
  set multiplot
  set key spacing (extension eq "svg" ? 1 : 1.25)
  unset key; unset colorbox; unset pointintervalbox
  set border 3; set tics out nomirror scale 0.6; set errorbars 0.5; set clip two
  set format "%g"; set xtics offset 0, 0.2; set ytics offset 0.4, 0; set xlabel offset 0, 0.6
  set lmargin at screen across(88); set rmargin at screen across(384)
  set tmargin at screen down(26); set bmargin at screen down(306)
  set label "zero-one" at graph 0.5, 1 center offset 0, 0.8 noenhanced
  unset logscale x; set xrange [0.05519480519:0.8149350649]
  set xtics ("0.1" 0.1, "0.2" 0.2, "0.3" 0.3, "0.4" 0.4, "0.5" 0.5, "0.6" 0.6, "0.7" 0.7, "0.8" 0.8)
  unset logscale y; set yrange [0.0046931058:1.283071643]
  set ytics ("0.2" 0.2, "0.4" 0.4, "0.6" 0.6, "0.8" 0.8, "1" 1, "1.2" 1.2)
  set samples 2
  set label "theoretical β" noenhanced at screen across(236), down(342) center
  set label "measured β" noenhanced at screen across(12), down(166) center rotate by 90
  plot x with lines lc rgb grey, \
    x - 0.05 with lines lc rgb grey dt 3, \
    x + 0.05 with lines lc rgb grey dt 3, \
    data index 0 using 1:2:3:4 with yerrorbars lc rgb blue pt 9 ps 1.3 * dot, \
    data index 1 using 1:2:3:4 with yerrorbars lc rgb green pt 7 ps 1.3 * dot, \
    data index 2 using 1:2:3:4 with yerrorbars lc rgb orange pt 13 ps 1.3 * dot, \
    data index 3 using 1:2:3:4 with yerrorbars lc rgb red pt 11 ps 1.3 * dot, \
    data index 4 using 1:2:3:4 with yerrorbars lc rgb sky pt 5 ps 1.3 * dot
  unset label

  set lmargin at screen across(488); set rmargin at screen across(784)
  set tmargin at screen down(26); set bmargin at screen down(306)
  set label "surrogate" at graph 0.5, 1 center offset 0, 0.8 noenhanced
  unset logscale x; set xrange [0.05519480519:0.8149350649]
  set xtics ("0.1" 0.1, "0.2" 0.2, "0.3" 0.3, "0.4" 0.4, "0.5" 0.5, "0.6" 0.6, "0.7" 0.7, "0.8" 0.8)
  unset logscale y; set yrange [0.0046931058:1.283071643]
  set ytics ("0.2" 0.2, "0.4" 0.4, "0.6" 0.6, "0.8" 0.8, "1" 1, "1.2" 1.2)
  set samples 2
  set label "theoretical β" noenhanced at screen across(636), down(342) center
  set label "measured β" noenhanced at screen across(412), down(166) center rotate by 90
  plot x with lines lc rgb grey, \
    x - 0.05 with lines lc rgb grey dt 3, \
    x + 0.05 with lines lc rgb grey dt 3, \
    data index 5 using 1:2:3:4 with yerrorbars lc rgb blue pt 9 ps 1.3 * dot, \
    data index 6 using 1:2:3:4 with yerrorbars lc rgb green pt 7 ps 1.3 * dot, \
    data index 7 using 1:2:3:4 with yerrorbars lc rgb orange pt 13 ps 1.3 * dot, \
    data index 8 using 1:2:3:4 with yerrorbars lc rgb red pt 11 ps 1.3 * dot, \
    data index 9 using 1:2:3:4 with yerrorbars lc rgb sky pt 5 ps 1.3 * dot
  unset label

  # The title, the legend and the marks.
  unset border; unset tics; unset xlabel; unset ylabel; unset colorbox; unset logscale
  set margins 0, 0, 0, 0; set xrange [0:1]; set yrange [0:1]
  set label "exponents: measured β beside theory\047s; svm" at screen across(12), down(-11) noenhanced font ",12"
  set key at screen across(2), down(356) left top Left reverse noenhanced samplen 2.5 maxrows 2
  plot NaN notitle, \
    keyentry with lines lc rgb grey title "measured = theory", \
    keyentry with lines lc rgb grey dt 3 title "tolerance ± 0.05"
  unset label

  set key at screen across(170), down(356) left top Left reverse noenhanced samplen 2.5 maxrows 2
  plot NaN notitle, \
    keyentry with yerrorbars lc rgb grey pt 0 title "95% interval", \
    keyentry with points lc rgb green pt 7 ps 1.3 * dot title "tight"
  unset label

  set key at screen across(338), down(356) left top Left reverse noenhanced samplen 2.5 maxrows 2
  plot NaN notitle, \
    keyentry with points lc rgb sky pt 5 ps 1.3 * dot title "consistent", \
    keyentry with points lc rgb blue pt 9 ps 1.3 * dot title "faster"
  unset label

  set key at screen across(506), down(356) left top Left reverse noenhanced samplen 2.5 maxrows 2
  plot NaN notitle, \
    keyentry with points lc rgb red pt 11 ps 1.3 * dot title "slower", \
    keyentry with points lc rgb orange pt 13 ps 1.3 * dot title "inconclusive"
  unset label

  unset key
  plot NaN
  unset label

  unset multiplot
  unset output
}
