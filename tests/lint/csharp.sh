#!/usr/bin/env bash
# Format of the C#, and its types with nullable on and warnings as errors.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/../e2e/lib.sh"
cd "$SOURCE" || exit

check "dotnet format" dotnet format whitespace runtime-cs --folder --verify-no-changes
check "dotnet format of the fixtures" dotnet format whitespace fixtures --folder --verify-no-changes

root=$(dotnet_root)
compilers=("$root"/sdk/10.*/Roslyn/bincore/csc.dll)
frameworks=("$root"/packs/Microsoft.NETCore.App.Ref/10.*/ref/net10.0)
printf -- '-r:"%s"\n' "${frameworks[-1]}"/System*.dll >"$WORK/framework.rsp"

strict() {
	dotnet "${compilers[-1]}" -shared -keepalive:20 -noconfig @runtime-cs/compiler.rsp "@$WORK/framework.rsp" \
		-nullable:enable -warnaserror -target:library "-out:$WORK/strict.dll" "$@"
}

mapfile -t runtime < <(find runtime-cs/core -name '*.cs')
check "the runtime's types" strict "${runtime[@]}"

# A companion is part of a partial class, so it compiles only with its converted package.
mapfile -t packages < <(comm -12 <(cd runtime-cs/companions && find . -name '*_impl.cs' -printf '%h\n' | cut -c 3- | sort -u) <(go list std | sort))
heddle convert --no-tests --out "$WORK/out" "${packages[@]}"
companions_are_typed() {
	local package arguments status=0
	for package in "${packages[@]}"; do
		mapfile -t arguments < <(jq -r --arg dir "$WORK/out/$package" --arg lib "$WORK/out/lib" \
			'"\($dir)/\(.production_sources[])", "-r:\($lib)/\((.references + ["Heddle.Runtime"])[]).dll"' \
			"$WORK/out/$package/heddle_manifest.json")
		strict "${arguments[@]}" || status=1
	done
	((${#packages[@]} > 0)) && return $status
}
check "the companions' types" companions_are_typed
