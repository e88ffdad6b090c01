# The histogram rule on the unit cube, with about 2 n^(1/(2+d)) bins on each axis. Needs base R only.
input <- file("stdin", open = "r")

read_rows <- function(count) matrix(scan(input, nlines = count, quiet = TRUE), nrow = count, byrow = TRUE)

cell_of <- function(x, bins) drop(pmin(pmax(floor(x * bins), 0), bins - 1) %*% bins^(seq_len(ncol(x)) - 1))

while (length(request <- scan(input, "", nlines = 1, quiet = TRUE)) > 0) {
  rows <- read_rows(as.integer(request[2]))
  if (request[1] == "train") {
    set.seed(as.integer(request[4]))
    d <- ncol(rows) - 1
    bins <- 2 * floor(nrow(rows)^(1 / (2 + d))) + 1 # odd, so that no edge falls on the cube's middle
    cells <- cell_of(rows[, 1:d, drop = FALSE], bins)
    occupied <- sort(unique(cells))
    mean_label <- as.vector(tapply(rows[, d + 1], cells, mean))
    writeLines(sprintf("length_scale %.17g", 1 / bins))
  } else {
    values <- mean_label[match(cell_of(rows, bins), occupied)]
    writeLines(sprintf("%.17g", ifelse(is.na(values), 0, values)))
  }
  writeLines("done")
  flush(stdout())
}
