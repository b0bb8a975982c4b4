// Package bench holds Carom's benchmarks. It has no API.
//
//	go test ./bench -run '^$' -bench 'Step/swarm10k'   # one scene, to profile
//	go test ./bench -run '^$' -bench .                 # everything
//	go run ./bench/compare -base main                  # the working tree beside a commit
//	go run -C bench/peers .                            # beside Chipmunk2D and Box2D
//
// The same run can take twice as long on a busy machine, so a benchmark that
// compares times its contenders in alternating rounds and reports the ratio of
// their medians. No test asserts a time.
//
// The scenes are in internal/scene, and internal/drive plays them through
// Carom's public API. The peers are a module of their own, as they need cgo.
package bench
