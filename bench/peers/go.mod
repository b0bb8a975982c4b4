module github.com/carom/carom/bench/peers

go 1.26

require (
	github.com/ByteArena/box2d v1.0.2
	github.com/carom/carom v0.0.0
	github.com/stretchr/testify v1.12.1
)

require (
	github.com/go-gl/mathgl v1.0.0 // indirect
	github.com/pmezard/go-difflib v1.0.0 // indirect
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/image v0.45.0 // indirect
	golang.org/x/sys v0.47.0 // indirect
)

replace github.com/carom/carom => ../..
