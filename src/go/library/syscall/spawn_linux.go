//go:build heddle

//heddle:remove forkAndExecInChild1 runtime_BeforeFork runtime_AfterFork runtime_AfterForkInChild
//heddle:remove os_checkClonePidfd doCheckClonePidfd runtime_BeforeExec runtime_AfterExec

package syscall

import "unsafe"

// No managed code can run between fork and exec, so a child gets only what posix_spawn can give it.
func forkAndExecInChild(argv0 *byte, argv, envv []*byte, chroot, dir *byte, attr *ProcAttr, sys *SysProcAttr, _ int) (pid int, err Errno) {
	if chroot != nil || changesUser(sys.Credential) || sys.Ptrace || sys.Setctty || sys.Noctty || sys.Foreground || sys.Pdeathsig != 0 ||
		sys.Cloneflags|sys.Unshareflags != 0 || sys.UidMappings != nil || sys.GidMappings != nil || sys.AmbientCaps != nil || sys.UseCgroupFD {
		releaseForkLock()
		unsupported("a child process with a SysProcAttr other than Setsid, Setpgid, Pgid and PidFD")
	}
	group := -1
	if sys.Setpgid {
		group = sys.Pgid
	}
	var held pins
	defer held.release()
	argv0, argv, envv = throughDotnet(argv0, argv, envv, dir)
	pid, err = spawn(held.add(unsafe.Pointer(argv0)), held.strings(argv), held.strings(envv), held.add(unsafe.Pointer(dir)), attr.Files, sys.Setsid, group)
	if err == 0 && sys.PidFD != nil {
		// The child has not been waited for, so the number is still its own.
		const pidfdOpen = 434
		fd, _ := kernel(pidfdOpen, uintptr(pid), 0, 0, 0, 0, 0)
		*sys.PidFD = int(fd)
	}
	return pid, err
}

func changesUser(to *Credential) bool {
	if to == nil {
		return false
	}
	uid, gid := int(to.Uid), int(to.Gid)
	return !to.NoSetGroups || uid != Getuid() || uid != Geteuid() || gid != Getgid() || gid != Getegid()
}

func Exec(argv0 string, argv []string, envv []string) error {
	path, err := BytePtrFromString(argv0)
	if err != nil {
		return err
	}
	arguments, err := SlicePtrFromStrings(argv)
	if err != nil {
		return err
	}
	environment, err := SlicePtrFromStrings(envv)
	if err != nil {
		return err
	}
	var held pins
	defer held.release()
	path, arguments, environment = throughDotnet(path, arguments, environment, nil)
	_, errno := kernel(SYS_EXECVE, held.add(unsafe.Pointer(path)), held.strings(arguments), held.strings(environment), 0, 0, 0)
	return errno
}

// throughDotnet rewrites a command that names this program or a copy of it, which could not find its assemblies.
func throughDotnet(path *byte, argv, envv []*byte, dir *byte) (*byte, []*byte, []*byte) {
	launcher, assembly := launcherOf(path, dir)
	if launcher == "" || argv[0] == nil {
		return path, argv, envv
	}
	path = StringBytePtr(launcher)
	name, executable, ancestor := hiddenVariables(textAt(argv[0]))
	envv = append([]*byte{StringBytePtr(name), StringBytePtr(executable), StringBytePtr(ancestor)}, envv...)
	return path, append([]*byte{path, StringBytePtr(assembly)}, argv[1:]...), envv
}

// hiddenVariables are for the copy's runtime, which keeps them from its Go code.
func hiddenVariables(argv0 string) (name, executable, ancestor string)

func launcherOf(path, dir *byte) (launcher, assembly string)
func textAt(start *byte) string
func spawn(path, argv, envv, dir uintptr, files []uintptr, newSession bool, group int) (pid int, err Errno)
