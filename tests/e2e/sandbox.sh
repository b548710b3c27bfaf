#!/usr/bin/env bash
# heddle-sandbox alone, in each way and as each kind of user, on stand-ins for GOROOT and the module cache.
# shellcheck disable=SC2016 # the sandbox's shell expands the scripts
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"
WORK=$(pwd -P)
chmod o+rx "$WORK" && cp "$BUILD/libexec/heddle-sandbox" "$WORK" || exit
world=$WORK/world home=$WORK/world/home repo="$WORK/world/home/a repo,1"
package=$repo/module/p goroot=$home/goroot modcache=$home/modcache
user=$EUID way=default as=()

# big/ is more than is worth copying, so that it is seen through an overlay.
new_world() {
	[[ ! -e $world ]] || { chmod -R u+rwX "$world" && rm -rf "$world"; }
	mkdir -p "$package/testdata/d" "$repo"/{.git,big/deep,near} "$goroot/src/std" "$modcache"/{cache,m@v1} \
		"$home"/{outside,.config} "$world"/{tmp,cache} || exit
	local file
	for file in "$package/testdata"/{golden,d/x} "$repo"/{.git/HEAD,big/file,big/deep/file,near/file} \
		"$goroot/src/std/file" "$modcache/m@v1/file" "$home"/{outside/file,single,.rc}; do
		echo original >"$file"
	done
	touch "$repo"/big/{1..300}
	ln -s ../../../../outside "$package/testdata/relative"
	ln -s "$home/single" "$package/testdata/absolute"
	ln -s "$repo" "$world/link"
	((user == EUID)) || chown -hR "$user:$user" "$world"
	before=$(snapshot)
}

snapshot() { (cd "$home" && find . -printf '%p %m %l\n' | sort && find . -type f -size +0 -exec cksum {} + | sort); }
untouched() { diff <(echo "$before") <(snapshot) && equal "$(find "$world/tmp" "$world"/cache/heddle/tmp -mindepth 1)" ""; }

# sandbox OPTION... -- SCRIPT leaves the report and the script's output in $OUTPUT. The script has `rename`.
sandbox() {
	HOME=$home XDG_CACHE_HOME=${cache:-$world/cache} TMPDIR=${temporary-$world/tmp} HEDDLE_ISOLATION=$way \
		REPO=$repo ROOT=$goroot MODULES=$modcache WORLD=$world \
		"${as[@]}" "$WORK/heddle-sandbox" --goroot "$goroot" --modcache "$modcache" "${@:1:$#-1}" /bin/sh -ec \
		'rename() { perl -e "rename(shift, shift) or die qq(rename: \$!)" "$@"; }; '"${!#}" >"$OUTPUT" 2>&1 4>&1
	printed "exit 0" && not printed "error "
}
isolated() { sandbox --package "${start:-$package}" --module "$repo/module" --tree "$repo" -- "$1"; }
in_place() { sandbox --package "${start:-$package}" --module "$repo/module" --in-place -- "$1"; }

kept() { echo "${cache:-$world/cache}/heddle/changes/$(sed -n 's/^changed //p' "$OUTPUT")"; }
# named KIND:PATH... are all the changes, with paths from the home folder.
named() {
	equal "$(tr '\0' '\n' <"$(kept)/index" | sed -E "s|^([a-z]+) [0-7]+ [^ ]+ $home/|\1:|" | sort)" "$(printf '%s\n' "$@" | sort)"
}
nothing_named() { not grep '^changed ' "$OUTPUT"; }

renames_and_links() {
	isolated 'rename testdata/d testdata/e; rename testdata/e testdata/d; ln testdata/d/x "$TMPDIR/x"
		: >"$TMPDIR/f"; rename "$TMPDIR/f" ../../near/f; rename ../../near "$TMPDIR/near"; rename "$TMPDIR/near" ../../near
		rm ../../near/f; ln testdata/relative/file "$TMPDIR/y"' && nothing_named && untouched
}

changes_are_kept() {
	local in="a repo,1"
	isolated 'echo new >testdata/golden; mkdir made; echo new >made/file; rm -r testdata/d; chmod +x ../../near/file
		echo new >../../big/file; rm ../../big/1; rm -r ../../big/deep; mkdir ../../big/deep; echo original >../../big/x; rm ../../big/x' &&
		named {modified:"$in"/{module/p/testdata/golden,near/file,big/file},added:"$in"/module/p/made{,/file}} \
			removed:"$in"/{module/p/testdata/d{,/x},big/1,big/deep/file} &&
		equal "$(cat "$(kept)/files$package/testdata/golden" "$(kept)/files$repo/big/file")" $'new\nnew' && untouched
}

link_targets_are_private() {
	isolated 'echo new >testdata/relative/file; echo new >testdata/absolute; grep -q new "$HOME/single"' &&
		named modified:outside/file modified:single && untouched
}

originals_are_guarded() {
	isolated 'for file in "$REPO"/near/file "$REPO"/big/file "$REPO"/.git/HEAD ../../.git/HEAD "$ROOT"/src/std/file; do
		grep -q original "$file" || grep -q new "$file"; (echo new >"$file") || true; done' && untouched
}

home_is_usable() {
	isolated 'mkdir "$HOME/.app"; echo new >"$HOME/.app/state"; echo new >"$HOME/.config/f"; grep -q original "$HOME/.rc"' &&
		nothing_named && equal "$(cat "$home/.app/state" "$home/.config/f")" $'new\nnew'
}

cache_in_tree_is_real() {
	local cache=$repo/big/cache
	"${as[@]}" mkdir -p "$cache/heddle/tmp/run"
	isolated 'echo new >"$XDG_CACHE_HOME/heddle/tmp/run/log"' && nothing_named && equal "$(cat "$cache/heddle/tmp/run/log")" new
}

too_large_is_named() {
	isolated 'truncate -s 65M huge; echo new >small' && tr '\0' '\n' <"$(kept)/index" | grep -q 'not-kept .*/huge$' &&
		equal "$(ls "$(kept)/files$package")" small
}

few_runs_are_kept() {
	for _ in {1..10}; do isolated ': >made' || return; done
	equal "$(find "$world/cache/heddle/changes" -name index | wc -l)" 8 && named "added:a repo,1/module/p/made"
}

cleaning_removes_them() {
	isolated ': >made' && [[ -d $(kept) ]] && XDG_CACHE_HOME=$world/cache "$HEDDLE" clean && [[ ! -e $(kept) ]]
}

writes_are_on_disk() { isolated 'stat -f -c "%b" . ../../big "$TMPDIR" | uniq' && printed "$(stat -f -c %b "$world")" && equal "$(grep -c '^[0-9]' "$OUTPUT")" 1; }
starts_as_named() { start=$world/link/module/p "$1" 'echo "in $PWD"' && printed "in $world/link/module/p"; }
tmpdir_is_seen_from_outside() {
	mkfifo -m 666 "$home"/.config/{ready,done}
	isolated 'echo new >"$TMPDIR/f"; echo "$TMPDIR/f" >"$HOME/.config/ready"; cat "$HOME/.config/done"' &
	timeout 60 sh -c 'seen=$(cat "$(cat "$0/ready")"); echo "saw $seen" >"$0/done"' "$home/.config"
	wait $! && printed "saw new"
}

across_the_root() {
	local temporary status=0
	temporary=$(mktemp -d /var/tmp/heddle-test.XXXXXX) && chmod 777 "$temporary" || return
	renames_and_links && isolated 'ls /proc/self/ /dev/null; unshare -U true' || status=1
	rmdir "$temporary" && return $status
}

writes_stay() { in_place 'echo new >testdata/golden; echo "in $TMPDIR."' && printed "in $world/tmp." && equal "$(cat "$package/testdata/golden")" new; }
fixed_trees_stay() {
	in_place 'echo new >"$ROOT/src/std/file"; echo new >"$MODULES/m@v1/file"' &&
		named modified:goroot/src/std/file modified:modcache/m@v1/file && untouched
}
downloads_stay() {
	in_place 'mkdir -p "$MODULES/host/n@v2"; : >"$MODULES/host/n@v2/file"; : >"$MODULES/cache/n.zip"' &&
		nothing_named && [[ -e $modcache/cache/n.zip ]]
}
fixed_packages_stay() {
	sandbox --package "$goroot/src/std" -- 'grep -q original file; (echo new >file) || true' &&
		sandbox --package "$modcache/m@v1" --tree "$modcache/m@v1" -- 'echo new >file' && named modified:modcache/m@v1/file && untouched
}

try() {
	new_world
	check "$label: $1" "${@:2}"
}

try_way() {
	new_world && isolated true
	isolation=$(sed -n 's/^isolation //p' "$OUTPUT")
	try "renames and links work in the tree and with TMPDIR" renames_and_links
	try "changed files are named and kept, and the originals stay" changes_are_kept
	try "what testdata links to is private" link_targets_are_private
	try "folders can be made in a HOME that holds the tree" home_is_usable
	try "a cache inside the tree is the real one" cache_in_tree_is_real
	try "a server can open what a test put in TMPDIR" tmpdir_is_seen_from_outside
	try "in place, writes stay" writes_stay
	try "in place, PWD is go's" starts_as_named in_place
	if [[ $isolation == copy ]]; then
		skip "$label: absolute paths are guarded" "this kernel has neither mount namespaces nor Landlock"
	else
		try "absolute paths are guarded" originals_are_guarded
		try "packages of GOROOT and the module cache cannot change them" fixed_packages_stay
	fi
	[[ $isolation == overlay ]] || return 0
	try "PWD is go's" starts_as_named isolated
	try "writes are on the cache's disk" writes_are_on_disk
	try "in place, GOROOT and the module cache stay" fixed_trees_stay
	try "in place, downloads of modules stay" downloads_stay
	[[ ! -w /var/tmp ]] || try "TMPDIR can be anywhere" across_the_root
}

for way in default copy; do label=$way try_way; done
way=default label=default
try "a file that is too large to keep is named" too_large_is_named
try "only the latest changes of a package are kept" few_runs_are_kept
try "heddle clean removes kept changes" cleaning_removes_them
((EUID == 0)) || exit 0

# in_namespace SCRIPT runs the script, and then the sandbox, in a mount namespace.
in_namespace() { as=(unshare -m sh -ec "$1"'; exec "$@"' sh "${as[@]}"); }

mount_inside_is_private() {
	local as=("${as[@]}")
	in_namespace 'mount --bind "$HOME/.config" "$REPO/big/deep"'
	install -m 666 "$home/.rc" "$home/.config/mounted" && before=$(snapshot)
	isolated 'grep -q original ../../big/deep/mounted; echo new >../../big/deep/mounted' &&
		named "modified:a repo,1/big/deep/mounted" && untouched
}

# An overlay cannot be the upper layer of another, as in a privileged container.
no_overlay_will_do() {
	local as=("${as[@]}")
	mkdir "$world"/{upper,work} && chown "$user:$user" "$world/upper"
	in_namespace 'cd "$WORLD"; mount -t overlay -o lowerdir=cache,upperdir=upper,workdir=work test cache'
	isolated 'echo new >"$REPO/big/file"; ! (echo new >"$REPO/.git/HEAD") && ! (echo new >"$ROOT/src/std/file")' &&
		printed "isolation mounted-copy" && diff <(echo "$before") <(snapshot)
}

group_can_write() {
	local as=(setpriv --reuid "$user" --regid "$user" --groups 4242)
	chown -hR 4241:4242 "$repo" && chmod -R g+w "$repo" && before=$(snapshot)
	(umask 002 && changes_are_kept)
}

way_cannot_be_listed() {
	chown 0:0 "$world" && chmod 711 "$world"
	changes_are_kept && home_is_usable
}

keeps_own_namespace() {
	chown -R 0:0 "$goroot"
	in_place 'readlink /proc/self/ns/user /proc/self/ns/mnt' && printed "$(readlink /proc/self/ns/user)" && printed "$(readlink /proc/self/ns/mnt)"
}

removal_stops_at_mounts() {
	local left=$world/cache/heddle/tmp/box-left
	mkdir -p "$left"/{mounted,plain} && touch -d '1 hour ago' "$left" &&
		XDG_CACHE_HOME=$world/cache unshare -m sh -ec 'mount --bind "$1" "$2"; "$0" clean' "$HEDDLE" "$home" "$left/mounted" &&
		[[ ! -e $left/plain ]] && diff <(echo "$before") <(snapshot)
}

try_mounts() {
	unshare -m true 2>/dev/null && { ((user == 0)) || "${as[@]}" unshare -Urm true 2>/dev/null; } || return 0
	try "a folder that is mounted inside the tree is private too" mount_inside_is_private
	try "a cache that cannot hold an overlay gives a mounted copy" no_overlay_will_do
}

try_mounts
! unshare -m true 2>/dev/null || try "removing a scratch folder stops at a mount" removal_stops_at_mounts
user=65534 as=(setpriv --reuid 65534 --regid 65534 --clear-groups)
for way in copy default; do
	label="not root, $way"
	try_way
	try "a checkout of a supplementary group can be written" group_can_write
	try "a folder above the tree need not be readable" way_cannot_be_listed
done
try_mounts
try "in place there is no namespace, if GOROOT is another user's" keeps_own_namespace
