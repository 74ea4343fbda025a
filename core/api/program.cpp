// Loading, and finding things by name.
#include "core/api/objects.h"
#include "core/api/values.h"
#include "core/base/file.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/project/project_file.h"

using namespace nerve;

namespace {

bool isWhole(const Project& project) {
    return project.includes.empty() && std::all_of(project.kinds.begin(), project.kinds.end(),
                                                   [](const Kind& kind) { return kind.extends.empty(); });
}

NerveStatus load(std::string_view bytes, const std::string& path, NerveProgram** program, NerveError* error) {
    Checked<Project> project = readProject(bytes, FileKind::runtimeExport);
    Checked<runtime::Program> compiled{std::nullopt, project.diagnostics};
    if (project && isWhole(*project))
        compiled = compile::compileProject(*project);
    else if (project)
        compiled.diagnostics.error({}, "an export has no 'includes' or 'extends'; make it with: nerve export");
    compiled.diagnostics.setFile(path);
    if (!compiled)
        return api::fail(NERVE_ERROR_INVALID, compiled.diagnostics.errorText(), error);
    Hash fingerprint;
    fingerprint.addText(bytes);
    *program = new NerveProgram{std::move(*compiled), fingerprint.value(), std::move(*project)};
    return api::fail(NERVE_OK, {}, error);
}

template <class List>
std::uint32_t idOf(const List& list, const char* name) {
    return name ? static_cast<std::uint32_t>(indexOfNamed(list, name) + 1) : 0;
}

} // namespace

std::vector<std::uint32_t> api::factIdsOf(const runtime::Program& compiled) {
    std::vector<std::uint32_t> ids;
    for (const runtime::Slot& slot : compiled.schema.factSlots) {
        Hash name;
        name.addText(slot.name);
        const auto place = static_cast<std::uint32_t>(ids.size() + 1);
        ids.push_back(place > factPlaceMask ? 0 : place | (static_cast<std::uint32_t>(name.value()) & ~factPlaceMask));
    }
    return ids;
}

NerveStatus api::fail(NerveStatus status, std::string_view message, NerveError* error) {
    if (error) {
        std::size_t size = std::min(message.size(), sizeof error->message - 1);
        while (size > 0 && size < message.size() && countCharacters(message.substr(size, 1)) == 0)
            --size;
        error->message[message.copy(error->message, size)] = '\0';
    }
    return status;
}

const char* nerve_status_text(NerveStatus status) {
    static constexpr const char* texts[] = {
        "no error",
        "a name was not found, a handle does not fit, a pointer is null, `size` is unset, or arguments are too many",
        "the file cannot be read",
        "the data is damaged, or the expression has a mistake",
        "there is no such entity, prop, member or name",
        "the agent does not exist any more, or the fact's handle is of another program: find it again",
        "the value is not of the fact's type",
        "a row, capacity, member or time is out of range, or the agent has no room for the job or the prop",
        "the call is on the wrong side of nerve_begin() or nerve_end(), in a callback, or ticks a bodiless brain",
        "the allocator refused",
        "the world already has that entity",
    };
    return static_cast<std::size_t>(status) < std::size(texts) ? texts[status] : "unknown status";
}

NerveStatus nerve_program_load(const void* bytes, size_t size, NerveProgram** program, NerveError* error) {
    if (program)
        *program = nullptr;
    if (!program || (!bytes && size > 0))
        return api::fail(NERVE_ERROR_ARGUMENT, nerve_status_text(NERVE_ERROR_ARGUMENT), error);
    if (size > maxFileBytes)
        return api::fail(NERVE_ERROR_INVALID,
                         "the export is larger than the limit of " + std::to_string(maxFileBytes >> 20U) + " MiB",
                         error);
    std::string_view text(static_cast<const char*>(bytes), size);
    // The size of a string literal counts its terminator. In UTF-16 such a byte is half of a character.
    if (text.find('\0') == size - 1 && size > 2)
        text.remove_suffix(1);
    return load(text, {}, program, error);
}

NerveStatus nerve_program_load_file(const char* path, NerveProgram** program, NerveError* error) {
    if (program)
        *program = nullptr;
    if (!program || !path)
        return api::fail(NERVE_ERROR_ARGUMENT, nerve_status_text(NERVE_ERROR_ARGUMENT), error);
    const Checked<std::string> bytes = readFile(path);
    return bytes ? load(*bytes, path, program, error)
                 : api::fail(NERVE_ERROR_FILE, bytes.diagnostics.errorText(), error);
}

void nerve_program_destroy(NerveProgram* program) {
    delete program;
}

NerveKind nerve_find_kind(const NerveProgram* program, const char* name) {
    return {program ? idOf(program->compiled.kinds, name) : 0};
}

NerveFact nerve_find_fact(const NerveProgram* program, const char* name) {
    const std::uint32_t place = program ? idOf(program->compiled.schema.factSlots, name) : 0;
    return {place == 0 ? 0 : program->factIds[place - 1]};
}

NerveAction nerve_find_action(const NerveProgram* program, const char* name) {
    return {program ? idOf(program->compiled.schema.actions, name) : 0};
}

NerveEvent nerve_find_event(const NerveProgram* program, const char* name) {
    return {program ? idOf(program->source.vocabulary.events, name) : 0};
}

NerveJob nerve_find_job(const NerveProgram* program, const char* name) {
    return {program ? idOf(program->compiled.schema.jobs, name) : 0};
}

NerveQuery nerve_find_query(const NerveProgram* program, const char* name) {
    return {program ? idOf(program->compiled.schema.scope.queries, name) : 0};
}
