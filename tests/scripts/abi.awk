# Reads abidiff's report, prints each line that is not the growth which docs/architecture.md allows,
# and fails if there is one. `growing` names the structs that only the library makes.
function refuse(line) {
    print name ": " line
    failed = 1
}

# Callers' structs grow only into `reserved`: old programs do not clear the holes between members.
function conclude() {
    if (first_added != "" && !may_grow && (reserved_at == "" || first_added < reserved_at))
        refuse("has a new member that is not taken from `reserved`")
    first_added = reserved_at = in_reserved = ""
}

/^$|^(Leaf changes|Changed leaf types) summary/ { next }
/^Removed\/Changed\/Added [a-z]+ summary: 0 Removed, 0 Changed[ ,]/ { next }
/^'struct [a-z_0-9]+' changed:$/ {
    conclude()
    name = substr($2, 1, length($2) - 1)
    may_grow = index(" " growing " ", " " name " ")
    next
}
/^  type size hasn't changed$|^  [0-9]+ data member insertions?:$|^  there are data member changes:$/ { next }
/^  type size changed from / && may_grow && $7 > $5 { next }
/^    '[^']*', at offset / {
    sub(/.*', at offset /, "")
    if (first_added == "" || $1 + 0 < first_added)
        first_added = $1 + 0
    next
}
/^    type 'uint64_t\[[0-9]+\]' of '[a-z_0-9]+::reserved' changed:$/ {
    in_reserved = 1
    next
}
in_reserved && /^      / { next }
in_reserved && /^    and offset changed from / {
    reserved_at = $5 + 0
    in_reserved = ""
    next
}
{ refuse($0) }

END {
    conclude()
    exit failed
}
