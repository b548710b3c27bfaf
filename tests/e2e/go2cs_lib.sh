# shellcheck shell=bash
# A private copy of fixtures/go2cs, with its stand-in go2cs on PATH. The current folder is the module.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

copy_fixture go2cs
cd module || exit
TREE=$WORK/go2cs/tree
export TOOL_CALLS=$WORK/calls REPLAY=$WORK/replay REPLAY_STATUS=0
PATH=$WORK/go2cs/tools:$PATH

use_replaying_dotnet() { export DOTNET_ROOT=$WORK/go2cs/replaying; }

in_tree() {
	: >"$TOOL_CALLS"
	batch --go2cs "$TREE" "$@"
}
# The tools that the last run started, in order.
calls() { cut -d ' ' -f 1 "$TOOL_CALLS" | xargs; }
