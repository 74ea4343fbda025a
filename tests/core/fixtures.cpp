#include "tests/core/fixtures.h"

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/exchange/runtime_export.h"
#include "core/lab/check.h"
#include "core/project/project_file.h"
#include "tests/core/harvest.h"

#include <QDir>
#include <QProcess>

namespace nerve::test {
namespace {

template <class T>
T valueOf(Checked<T> checked) {
    if (!checked)
        throw std::runtime_error(checked.diagnostics.errorText());
    return std::move(*checked);
}

void require(NerveStatus status) {
    if (status != NERVE_OK)
        throw std::runtime_error(nerve_status_text(status));
}

} // namespace

std::string sourcePath(const std::string& relative) {
    return NERVE_SOURCE_DIR "/" + relative;
}

std::string contentsOf(const std::string& path) {
    return valueOf(readFile(path));
}

Json jsonFrom(const std::string& text) {
    return valueOf(parseJson(text));
}

std::vector<Project> examples() {
    std::vector<Project> projects;
    for (const QFileInfo& file :
         QDir(QString::fromStdString(sourcePath("resources/examples"))).entryInfoList({"*.nerve.json"}))
        projects.push_back(loadProject(file.filePath().toStdString()).value.value());
    return projects;
}

Project ambush() {
    return valueOf(loadProject(sourcePath("resources/examples/ambush.nerve.json")));
}

Project projectFrom(std::string members) {
    std::replace(members.begin(), members.end(), '`', '"');
    return valueOf(readProject(R"({"format": "nerve-project", "version": 1, )" + members + "}"));
}

std::string problemsOf(const Project& project) {
    std::string text;
    const Diagnostics diagnostics = checkProject(project);
    for (const Diagnostic& diagnostic : diagnostics.list())
        text += describe(diagnostic) + "\n";
    return text;
}

Finished runProgram(const std::string& program, const std::vector<std::string>& arguments, const std::string& input) {
    QStringList list;
    for (const std::string& argument : arguments)
        list << QString::fromStdString(argument);
    QProcess process;
    // Under ./dev sanitize, some have an instrumented twin.
    const QString twin = qEnvironmentVariable("NERVE_PROGRAMS", NERVE_BIN_DIR) + QString::fromStdString("/" + program);
    process.start(QFile::exists(twin) ? twin : QString::fromStdString(NERVE_BIN_DIR "/" + program), list);
    process.write(QByteArray::fromStdString(input));
    process.closeWriteChannel();
    if (!process.waitForFinished(120000) || process.exitStatus() != QProcess::NormalExit)
        throw std::runtime_error(program + " did not finish: " + process.errorString().toStdString());
    return {process.exitCode(), process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

Game::Game(const Project& project, const NerveWorldConfig* config)
    : program(valueOf(api::loadProgram(valueOf(exportRuntime(harvested(project)))))) {
    NerveWorld* created = nullptr;
    require(nerve_world_create(program.get(), config, &created));
    world.reset(created);
    const auto callback = [](void* user, const NerveActionCall* call) { return static_cast<Game*>(user)->act(*call); };
    for (const Action& action : project.vocabulary.actions)
        require(nerve_bind_action(created, nerve_find_action(program.get(), action.name.c_str()), callback, this));
}

NerveAgent Game::spawn(NerveEntity entity, const char* kind) {
    NerveAgent agent{};
    require(nerve_agent_create(world.get(), nerve_find_kind(program.get(), kind), entity, &agent));
    return agent;
}

NerveAgent Game::spawn(NerveEntity entity, const char* kind, const char* team, double x, double y) {
    const NerveAgent agent = spawn(entity, kind);
    NerveValue member{};
    require(nerve_find_member(program.get(), "Team", team, &member));
    set(agent, "team", member);
    set(agent, "position", nerve_vector(x, y, 0));
    return agent;
}

void Game::set(NerveAgent agent, const char* fact, NerveValue value, std::uint32_t row) {
    require(nerve_set_field(world.get(), agent, nerve_find_fact(program.get(), fact), row, value));
}

std::string Game::tick(NerveAgent agent) {
    NerveResult result = NERVE_FAILURE;
    log.clear();
    require(nerve_begin(world.get(), time++));
    require(nerve_tick(world.get(), agent, &result));
    require(nerve_end(world.get()));
    return log + "=" + "SFRK"[result];
}

std::string Game::read(NerveAgent agent, const std::string& expression, const std::string& rows) {
    std::vector<std::string> texts;
    for (const NerveValue& value :
         api::readWatch(world.get(), agent, valueOf(api::createWatch(*program, expression, rows)).get()))
        texts.push_back(textOf(value));
    return join(texts, " ");
}

NerveResult Game::act(const NerveActionCall& call) {
    log += call.name;
    for (std::size_t i = 0; i < call.argument_count; ++i)
        log += "(" + textOf(call.arguments[i]) + ")";
    log += call.phase == NERVE_ABORT       ? "! "
           : call.phase == NERVE_UPDATE    ? ". "
           : call.phase == NERVE_WIND_DOWN ? "~ "
                                           : " ";
    if (call.phase == NERVE_ABORT || call.phase == NERVE_WIND_DOWN)
        return windDowns[call.name]-- > 0 ? NERVE_RUNNING : NERVE_SUCCESS;
    std::string& script = scripts[call.name];
    if (script.empty())
        return NERVE_RUNNING;
    const char result = script[0];
    if (script.size() > 1)
        script.erase(0, 1);
    return static_cast<NerveResult>("SFR"s.find(result));
}

std::string Game::textOf(const NerveValue& value) const {
    switch (value.type) {
    case NERVE_BOOL:
        return value.as.boolean ? "true" : "false";
    case NERVE_NUMBER:
        return formatNumber(value.as.number);
    case NERVE_MEMBER:
        return nerve_member_name(program.get(), value);
    case NERVE_TAGS:
        return "tags" + std::to_string(value.as.tags);
    case NERVE_VECTOR:
        return formatNumber(value.as.vector.x) + "," + formatNumber(value.as.vector.y) + "," +
               formatNumber(value.as.vector.z);
    case NERVE_ENTITY:
        return "#" + std::to_string(value.as.entity);
    default:
        return "none";
    }
}

} // namespace nerve::test
