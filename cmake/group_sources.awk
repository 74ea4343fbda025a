# Sorts source files into groups that can be read as one, and prints a group a line. Most of the time of a compiler or
# of clang-tidy goes into headers, and a group reads those once.
#
# usage: awk -v mostLines=N -f cmake/group_sources.awk FILES...   (paths from the top of the checkout)
#
# A file joins the first group of its target whose private names it neither declares nor uses. This goes by the layout
# that clang-format gives.

function declare(name) {
    own[name]
    used[name]
}

function noteDeclaration(line,    words, count, i) {
    if (line ~ /^enum / && line !~ /^enum class /)
        isInEnum = 1
    if (isInEnum) {
        count = split(line, words, /[^A-Za-z0-9_]+/)
        for (i = 1; i <= count; ++i)
            if (words[i] !~ /^(enum|std|u?int[0-9]*_t|size_t|[0-9]*)$/)
                declare(words[i])
        isInEnum = line !~ /;/
    } else if (line ~ /^[A-Za-z[]/ && line !~ /^(template|public|protected|private|static_assert|using [A-Za-z_:]+;)/) {
        while (gsub(/<[^<>]*>|\[[^][]*\]/, "", line))
            continue
        sub(/( final)?( *[({=;]| : ).*/, "", line)
        if (match(line, /[A-Za-z0-9_]+$/))
            declare(substr(line, RSTART))
    }
}

# Types and calls. Members and qualified names cannot mean another file's.
function noteUses(line,    word) {
    gsub(/"[^"]*"|(\.|->|::)[A-Za-z0-9_]+/, " ", line)
    while (match(line, /[A-Za-z_][A-Za-z0-9_]*\(?/)) {
        word = substr(line, RSTART, RLENGTH)
        line = substr(line, RSTART + RLENGTH)
        if (sub(/\($/, "", word) || word ~ /^[A-Z]/)
            used[word]
    }
}

function fits(group,    name) {
    if (familyOf[group] != family || linesOf[group] + lines > mostLines)
        return 0
    for (name in used)
        if ((group, name) in taken)
            return 0
    return 1
}

function place(    group, name) {
    if (standsAlone)
        family = file
    for (group = 1; group <= groups && !fits(group); ++group)
        continue
    if (group > groups)
        familyOf[++groups] = family
    filesOf[group] = filesOf[group] (linesOf[group] ? " " : "") file
    linesOf[group] += lines
    for (name in own)
        taken[group, name]
}

FNR == 1 {
    if (file)
        place()
    file = FILENAME
    split(file, folders, "/")
    family = folders[1] == "widgets" ? "widgets" : folders[1] "/" folders[2]
    standsAlone = file !~ /\.cpp$/
    isPrivate = lines = 0
    split("", own)
    split("", used)
}

{
    ++lines
    if (/^} \/\/ namespace/)
        isPrivate = 0
    sub(/\/\/.*/, "")
}

# What cannot be taken back reaches the files that follow.
/^using namespace nerve/ { family = family " " $3; next }
/^using namespace |^ *#(define|undef) |^int main\(/ { standsAlone = 1 }
# It is compiled with definitions of its own.
/NERVE_C_COMPILER/ { standsAlone = 1 }

/^namespace \{/ { isPrivate = 1; next }
isPrivate || /^static / { noteDeclaration($0) }
{ noteUses($0) }

END {
    if (file)
        place()
    for (group = 1; group <= groups; ++group)
        print filesOf[group]
}
