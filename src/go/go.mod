module heddle

go 1.26.0

require (
	golang.org/x/mod v0.43.0
	golang.org/x/perf v0.0.0-20260929162123-406019bb8b68
	golang.org/x/sync v0.25.0
	golang.org/x/tools v0.53.0
)

require github.com/aclements/go-moremath v0.0.0-20210112150236-f10218a38794 // indirect
