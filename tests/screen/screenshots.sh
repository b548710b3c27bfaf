#!/usr/bin/env bash
# Takes the pictures in doc/ from the real program, on the demo.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"
copy_fixture demo

explore 112x25 --start <<END
see ^›.*accented
see Ran \d+ tests
press Ctrl-L
gone Ran \d+ tests
picture $SOURCE/doc/explorer.svg
ok the explorer
END

explore 170x20 --start ./words <<END
see Ran \d+ tests
press Ctrl-L
gone Ran \d+ tests
press Right s
see words_test.cs
press Down Down Down Down Down Down Down
see words_test.go:18
picture $SOURCE/doc/source.svg
ok the source view
END

explore 112x48 --side go --weave --start ./account <<END
see Enter step through
press Enter w
see ^›.*write
picture $SOURCE/doc/stepper.svg
ok the stepper
END
