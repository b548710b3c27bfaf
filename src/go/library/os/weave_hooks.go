//go:build heddle

package os

import "internal/heddle/weave"

func inWeave() bool { return weave.InModel() }

// What a model prints belongs to one schedule's log, not to all of them at once.
//
//heddle:intercept Write
func (f *File) weaveWrite(b []byte) (int, error, bool) {
	if f == nil || f.name != "/dev/stdout" && f.name != "/dev/stderr" {
		return 0, nil, false
	}
	weave.Current.Log(string(b))
	return len(b), nil, true
}

//heddle:precede read pread readdir Stat
func (f *File) weaveReads() { weave.Current.UseFiles(false, true) }

//heddle:precede write pwrite Truncate
func (f *File) weaveWrites() { weave.Current.UseFiles(true, true) }

//heddle:precede openDirNolog statNolog lstatNolog readlink Getenv LookupEnv Environ
func weaveReadsFiles() { weave.Current.UseFiles(false, false) }

//heddle:precede Remove removeAll rename Mkdir Truncate Link Symlink Setenv Unsetenv Clearenv
func weaveWritesFiles() { weave.Current.UseFiles(true, false) }

//heddle:intercept openFileNolog
func weaveOpenFile(_ string, flag int, _ FileMode) (*File, error, bool) {
	weave.Current.UseFiles(flag&(O_CREATE|O_TRUNC) != 0, false)
	return nil, nil, false
}

//heddle:precede startProcess
func weaveStartsProcess() { weave.RefuseIfOrdinary("starts a process") }

//heddle:divert nextRandom
func weaveNextRandom() (name string) {
	weave.Outside(func() { name = nextRandom() })
	return name
}
