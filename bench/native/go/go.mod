module snowmelt/bench

go 1.26.8

require golang.org/x/crypto v0.62.0

require golang.org/x/sys v0.51.0 // indirect
