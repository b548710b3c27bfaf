//go:build heddle

package testing

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"
)

var options struct {
	defined bool

	run, skip, list, bench, shuffle, cpu, outputDir    string
	accessLog                                          string
	short, failFast, panicOnExit0, artifacts, benchMem bool
	fullPath                                           bool
	verbose                                            verbosity
	count                                              uint
	parallel                                           int
	timeout                                            time.Duration
	benchTime                                          amount

	processors []int // from cpu
}

// These flags of a Go test binary ask for what the CLR cannot give.
var refusedFlags = []string{
	"test.blockprofile", "test.coverprofile", "test.cpuprofile", "test.fuzz", "test.memprofile", "test.mutexprofile", "test.trace",
}

// Init defines the flags of a test binary.
func Init() {
	if options.defined {
		return
	}
	options.defined = true
	options.benchTime.duration = time.Second
	flag.StringVar(&options.run, "test.run", "", "`pattern` of the tests, fuzz tests and examples to run")
	flag.StringVar(&options.skip, "test.skip", "", "`pattern` of those to leave out")
	flag.StringVar(&options.list, "test.list", "", "print the names that match this `regexp`, and run nothing")
	flag.StringVar(&options.bench, "test.bench", "", "`pattern` of the benchmarks to run")
	flag.StringVar(&options.shuffle, "test.shuffle", "off", "off, on, or the `seed` of an order")
	flag.StringVar(&options.cpu, "test.cpu", "", "`values` of GOMAXPROCS to repeat the run with")
	flag.StringVar(&options.outputDir, "test.outputdir", "", "`folder` for artifacts")
	flag.StringVar(&options.accessLog, "test.testlogfile", "", "`file` that lists the files and variables that tests look at")
	flag.BoolVar(&options.short, "test.short", false, "make Short report true")
	flag.BoolVar(&options.failFast, "test.failfast", false, "start no test after one has failed")
	flag.BoolVar(&options.panicOnExit0, "test.paniconexit0", false, "make os.Exit(0) panic during a test")
	flag.BoolVar(&options.artifacts, "test.artifacts", false, "keep what tests put in ArtifactDir")
	flag.BoolVar(&options.benchMem, "test.benchmem", false, "report the bytes that benchmarks allocate")
	flag.BoolVar(&options.fullPath, "test.fullpath", false, "give the folder of each file that a log names")
	flag.Var(&options.verbose, "test.v", "print every test and its log")
	flag.UintVar(&options.count, "test.count", 1, "how many `times` to run each test")
	flag.IntVar(&options.parallel, "test.parallel", runtime.GOMAXPROCS(0), "how many `tests` may run at once")
	flag.DurationVar(&options.timeout, "test.timeout", 0, "end the process after this `time`; 0 is never")
	flag.Var(&options.benchTime, "test.benchtime", "how long to run each benchmark: a `time`, or a count such as 100x")

	const unused = "has no effect on converted tests"
	for _, name := range refusedFlags {
		flag.String(name, "", "is not available to converted tests")
	}
	for _, name := range []string{"test.fuzzcachedir", "test.gocoverdir"} {
		flag.String(name, "", unused)
	}
	flag.Bool("test.fuzzworker", false, unused)
	flag.Int("test.blockprofilerate", 1, unused)
	flag.Int("test.memprofilerate", 0, unused)
	flag.Int("test.mutexprofilefraction", 1, unused)
	flag.Var(&amount{}, "test.fuzztime", unused)
	flag.Var(&amount{duration: time.Minute}, "test.fuzzminimizetime", unused)
}

// settleOptions checks the parsed flags and works out what follows from them.
func settleOptions() error {
	for _, name := range refusedFlags {
		if given := flag.Lookup(name); given != nil && given.Value.String() != "" {
			return fmt.Errorf("-%s is not available to converted tests", name)
		}
	}
	if options.parallel < 1 {
		return errors.New("-test.parallel must be 1 or more")
	}
	options.processors = nil
	for _, word := range strings.Fields(strings.ReplaceAll(options.cpu, ",", " ")) {
		n, err := strconv.Atoi(word)
		if err != nil || n < 1 {
			return fmt.Errorf("-test.cpu has %q, which is no count of processors", word)
		}
		options.processors = append(options.processors, n)
	}
	if options.processors == nil {
		options.processors = []int{runtime.GOMAXPROCS(0)}
	}
	if options.artifacts && !strings.HasPrefix(options.outputDir, "/") {
		here, err := os.Getwd()
		options.outputDir = here + "/" + options.outputDir
		return err
	}
	return nil
}

// Short reports whether -test.short was given.
func Short() bool {
	if !options.defined {
		panic("testing: Short called before Init")
	}
	if !flag.Parsed() {
		panic("testing: Short called before Parse")
	}
	return options.short
}

// Verbose reports whether -test.v or --json was given.
func Verbose() bool {
	if !flag.Parsed() {
		panic("testing: Verbose called before Parse")
	}
	return options.verbose != quiet || hasJSONFlag()
}

type verbosity uint8

const (
	quiet verbosity = iota
	talkative
	framed // as go test -json asks for
)

var verbosityWords = [...]string{quiet: "false", talkative: "true", framed: "test2json"}

func (v *verbosity) IsBoolFlag() bool { return true }

func (v *verbosity) String() string { return verbosityWords[*v] }

func (v *verbosity) Get() any {
	if *v == framed {
		return v.String()
	}
	return *v == talkative
}

func (v *verbosity) Set(text string) error {
	for value, word := range verbosityWords {
		if word == text {
			*v = verbosity(value)
			return nil
		}
	}
	return errors.New("want true, false or test2json")
}

// An amount is a duration or a count of iterations.
type amount struct {
	duration time.Duration
	count    int
}

func (a *amount) String() string {
	if a.count > 0 {
		return strconv.Itoa(a.count) + "x"
	}
	return a.duration.String()
}

func (a *amount) Set(text string) (err error) {
	*a = amount{}
	if digits, isCount := strings.CutSuffix(text, "x"); isCount {
		a.count, err = strconv.Atoi(digits)
	} else {
		a.duration, err = time.ParseDuration(text)
	}
	if err == nil && a.count <= 0 && a.duration <= 0 {
		return errors.New("want more than zero")
	}
	return err
}
