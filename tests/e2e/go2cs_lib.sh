# shellcheck shell=bash
# A private copy of fixtures/go2cs, with its stand-in go2cs on PATH. The current folder is the module.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

copy_fixture go2cs
cd module || exit
TREE=$WORK/go2cs/tree
export TOOL_CALLS=$WORK/calls REPLAY=$WORK/replay REPLAY_STATUS=0
PATH=$WORK/go2cs/tools:$PATH

# Makes the tree one for this Go release, such as go1.23.1.
tree_is_for() { sed -i "s|>[0-9][^<]*</GoStd|>${1#go}</GoStd|" "$TREE/src/version.props"; }
OUR_GO=$(head -n 1 "$(go env GOROOT)/VERSION")
tree_is_for "$OUR_GO"

use_replaying_dotnet() { export DOTNET_ROOT=$WORK/go2cs/replaying; }

in_tree() {
	: >"$TOOL_CALLS"
	batch --go2cs "$TREE" "$@"
}
# The tools that the last run started, in order.
calls() { cut -d ' ' -f 1 "$TOOL_CALLS" | xargs; }
