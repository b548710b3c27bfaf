# What the sweeps' tables have in common.

def validated: .status == "validated";

def count(condition): map(select(condition)) | length;

def waivers: .waived // [] | group_by(.) | map("\(length) \(.[0])") | join(", ");

def blocker: .blocker // "" | gsub("(?<c>[|*_<`\\[])"; "\\\(.c)");
