// Prints what an editor says that attaches, lets the game run, and reloads the export on the standard input.
#include "core/link/blocks.h"
#include "core/link/record_writer.h"

#include <iostream>
#include <iterator>

int main() {
    using namespace nerve::link;
    const std::string exported(std::istreambuf_iterator<char>(std::cin), {});
    RecordWriter records;
    records.add(Op::pace, NERVE_NO_ENTITY, static_cast<std::uint32_t>(Pace::run));
    records.add(Op::text, NERVE_NO_ENTITY, static_cast<std::uint32_t>(Topic::reload), 0, {}, {exported});
    std::string stream = std::string(editorMark) + linkVersion;
    appendBlock(stream, records.bytes());
    std::cout << stream;
}
