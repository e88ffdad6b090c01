# Written by svmrates. To redraw, run gnuplot sweep-1.gp in this folder. ee52a17e
set encoding utf8
name = "sweep-1"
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
  set lmargin at screen across(88); set rmargin at screen across(332)
  set tmargin at screen down(26); set bmargin at screen down(306)
  set label "zero-one" at graph 0.5, 1 center offset 0, 0.8 noenhanced
  unset logscale x; set xrange [0.51:1.29]
  set xtics ("0.6" 0.6, "0.7" 0.7, "0.8" 0.8, "0.9" 0.9, "1" 1, "1.1" 1.1, "1.2" 1.2)
  set xtics ("0.6" 0.6, "0.75" 0.75, "0.9" 0.9, "1.05" 1.05, "1.2" 1.2)
  unset logscale y; set yrange [0.607:1.543]
  set ytics ("0.8" 0.8, "1" 1, "1.2" 1.2, "1.4" 1.4)
  set ytics ("0.7" 0.7, "0.85" 0.85, "1" 1, "1.15" 1.15, "1.3" 1.3, "1.45" 1.45)
  set label "a, in λ ∝ n^\173−a\175" at screen across(210), down(342) center
  set label "b, in γ ∝ n^\173b\175" at screen across(12), down(166) center rotate by 90
  set palette defined (0 "#440154", 1 "#3B528B", 2 "#21918C", 3 "#5EC962", 4 "#E5D92B") maxcolors 24
  set cbrange [0.127184:0.295636]
  set cbtics offset -0.6, 0 ("0.15" 0.15, "0.2" 0.2, "0.25" 0.25)
  set colorbox user origin across(342), down(306) size across(10), 280 / height noborder
  set label "β" at screen across(347), down(10) center
  set style circle radius graph 0.07 nowedge
  plot data index 0 using 1:2:3:4:5:6:7 with boxxyerror fill solid noborder lc palette, \
    data index 0 using 1:2:(sprintf("%.2f", abs($7) < 0.005 ? 0 : $7)):($7 < 0.21141 ? 0xFFFFFF : 0) with labels textcolor rgb variable font ",9", \
    data index 1 using 1:2 with circles lc rgb red lw 2.5
  unset label

  set lmargin at screen across(488); set rmargin at screen across(732)
  set tmargin at screen down(26); set bmargin at screen down(306)
  set label "surrogate" at graph 0.5, 1 center offset 0, 0.8 noenhanced
  unset logscale x; set xrange [0.51:1.29]
  set xtics ("0.6" 0.6, "0.7" 0.7, "0.8" 0.8, "0.9" 0.9, "1" 1, "1.1" 1.1, "1.2" 1.2)
  set xtics ("0.6" 0.6, "0.75" 0.75, "0.9" 0.9, "1.05" 1.05, "1.2" 1.2)
  unset logscale y; set yrange [0.607:1.543]
  set ytics ("0.8" 0.8, "1" 1, "1.2" 1.2, "1.4" 1.4)
  set ytics ("0.7" 0.7, "0.85" 0.85, "1" 1, "1.15" 1.15, "1.3" 1.3, "1.45" 1.45)
  set label "a, in λ ∝ n^\173−a\175" at screen across(610), down(342) center
  set label "b, in γ ∝ n^\173b\175" at screen across(412), down(166) center rotate by 90
  set palette defined (0 "#440154", 1 "#3B528B", 2 "#21918C", 3 "#5EC962", 4 "#E5D92B") maxcolors 24
  set cbrange [0.127184:0.295636]
  set cbtics offset -0.6, 0 ("0.15" 0.15, "0.2" 0.2, "0.25" 0.25)
  set colorbox user origin across(742), down(306) size across(10), 280 / height noborder
  set label "β" at screen across(747), down(10) center
  set style circle radius graph 0.07 nowedge
  plot data index 2 using 1:2:3:4:5:6:7 with boxxyerror fill solid noborder lc palette, \
    data index 2 using 1:2:(sprintf("%.2f", abs($7) < 0.005 ? 0 : $7)):($7 < 0.21141 ? 0xFFFFFF : 0) with labels textcolor rgb variable font ",9", \
    data index 3 using 1:2 with circles lc rgb red lw 2.5
  unset label

  # The title, the legend and the marks.
  unset border; unset tics; unset xlabel; unset ylabel; unset colorbox; unset logscale
  set margins 0, 0, 0, 0; set xrange [0:1]; set yrange [0:1]
  set label "first-branch: measured β by schedule, multiscale d=1 alpha=0.5 kappa=1, hinge (cells 1-30)" at screen across(12), down(-11) noenhanced font ",12"
  set key at screen across(2), down(356) left top Left reverse noenhanced samplen 2.5 maxrows 1
  plot NaN notitle, \
    keyentry with boxes fill solid noborder lc rgb "#21918C" title "a schedule, coloured by its measured β"
  unset label

  set key at screen across(363), down(356) left top Left reverse noenhanced samplen 2.5 maxrows 1
  plot NaN notitle, \
    keyentry with points lc rgb red pt 6 ps 1.5 * dot lw 1.5 title "the schedule of jankova-9, which promises β = 0.250"
  unset label

  unset key
  set label "Every other schedule is overridden: the theorem promises nothing for it." at screen across(12), down(385) noenhanced textcolor rgb "#A33F00"
  plot NaN
  unset label

  unset multiplot
  unset output
}
