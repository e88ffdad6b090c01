# Written by svmrates. To redraw, run gnuplot beta.gp in this folder. bc3e443c
set encoding utf8
name = "beta"
data = name.".dat"
width = 800.0; height = 714.0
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
  unset logscale x; set xrange [-0.0175:0.5675]
  set xtics ("0" 0, "0.1" 0.1, "0.2" 0.2, "0.3" 0.3, "0.4" 0.4, "0.5" 0.5)
  unset logscale y; set yrange [-0.1932429455:2.608779764]
  set ytics ("0" 0, "0.5" 0.5, "1" 1, "1.5" 1.5, "2" 2, "2.5" 2.5)
  set samples 2
  set label "theoretical β" noenhanced at screen across(236), down(342) center
  set label "measured β" noenhanced at screen across(12), down(166) center rotate by 90
  plot x with lines lc rgb grey, \
    x - 0.05 with lines lc rgb grey dt 3, \
    x + 0.05 with lines lc rgb grey dt 3, \
    data index 0 using 1:2:3:4 with yerrorbars lc rgb blue pt 9 ps 1.3 * dot
  unset label

  set lmargin at screen across(488); set rmargin at screen across(784)
  set tmargin at screen down(26); set bmargin at screen down(306)
  set label "surrogate" at graph 0.5, 1 center offset 0, 0.8 noenhanced
  unset logscale x; set xrange [-0.0175:0.5675]
  set xtics ("0" 0, "0.1" 0.1, "0.2" 0.2, "0.3" 0.3, "0.4" 0.4, "0.5" 0.5)
  unset logscale y; set yrange [-0.1932429455:2.608779764]
  set ytics ("0" 0, "0.5" 0.5, "1" 1, "1.5" 1.5, "2" 2, "2.5" 2.5)
  set samples 2
  set label "theoretical β" noenhanced at screen across(636), down(342) center
  set label "measured β" noenhanced at screen across(412), down(166) center rotate by 90
  plot x with lines lc rgb grey, \
    x - 0.05 with lines lc rgb grey dt 3, \
    x + 0.05 with lines lc rgb grey dt 3, \
    data index 1 using 1:2:3:4 with yerrorbars lc rgb blue pt 9 ps 1.3 * dot
  unset label

  # The title, the legend and the marks.
  unset border; unset tics; unset xlabel; unset ylabel; unset colorbox; unset logscale
  set margins 0, 0, 0, 0; set xrange [0:1]; set yrange [0:1]
  set label "smoothness: measured β beside theory\047s; svm" at screen across(12), down(-11) noenhanced font ",12"
  set key at screen across(2), down(356) left top Left reverse noenhanced samplen 2.5 maxrows 1
  plot NaN notitle, \
    keyentry with lines lc rgb grey title "measured = theory"
  unset label

  set key at screen across(170), down(356) left top Left reverse noenhanced samplen 2.5 maxrows 1
  plot NaN notitle, \
    keyentry with lines lc rgb grey dt 3 title "tolerance ± 0.05"
  unset label

  set key at screen across(338), down(356) left top Left reverse noenhanced samplen 2.5 maxrows 1
  plot NaN notitle, \
    keyentry with yerrorbars lc rgb grey pt 0 title "95% interval"
  unset label

  set key at screen across(506), down(356) left top Left reverse noenhanced samplen 2.5 maxrows 1
  plot NaN notitle, \
    keyentry with points lc rgb blue pt 9 ps 1.3 * dot title "faster"
  unset label

  unset key
  set label "Theory in cell 1: xz-1 with s = 0.5." at screen across(12), down(385) noenhanced 
  set label "Theory in cell 13: xz-1 with s = 0.55." at screen across(12), down(402) noenhanced 
  set label "Theory in cells 2, 16, 17, 18: xz-1 with s = 1." at screen across(12), down(419) noenhanced 
  set label "Theory in cell 3: xz-1 with s = 2." at screen across(12), down(436) noenhanced 
  set label "Theory in cells 1, 4, 5, 10: xz-3 with s = 0.5." at screen across(12), down(453) noenhanced 
  set label "Theory in cell 14: xz-3 with s = 0.5167." at screen across(12), down(470) noenhanced 
  set label "Theory in cell 13: xz-3 with s = 0.55." at screen across(12), down(487) noenhanced 
  set label "Theory in cells 2, 6, 7, 11, 16, 17, 18: xz-3 with s = 1." at screen across(12), down(504) noenhanced 
  set label "Theory in cells 3, 8, 9, 12: xz-3 with s = 2." at screen across(12), down(521) noenhanced 
  set label "Theory in cell 15: xz-3 with s = inf." at screen across(12), down(538) noenhanced 
  set label "Theory in cells 4, 5: xz-4 with s = 0.5." at screen across(12), down(555) noenhanced 
  set label "Theory in cell 14: xz-4 with s = 0.5167." at screen across(12), down(572) noenhanced 
  set label "Theory in cells 6, 7: xz-4 with s = 1." at screen across(12), down(589) noenhanced 
  set label "Theory in cells 8, 9: xz-4 with s = 2." at screen across(12), down(606) noenhanced 
  set label "Theory in cell 10: xz-5 with s = 0.5." at screen across(12), down(623) noenhanced 
  set label "Theory in cell 11: xz-5 with s = 1." at screen across(12), down(640) noenhanced 
  set label "Theory in cell 12: xz-5 with s = 2." at screen across(12), down(657) noenhanced 
  set label "Theory in cell 15: xz-5 with s = inf." at screen across(12), down(674) noenhanced 
  plot NaN
  unset label

  unset multiplot
  unset output
}
