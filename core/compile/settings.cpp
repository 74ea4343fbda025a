#include "core/compile/settings.h"

#include "core/base/text.h"
#include "core/compile/assignments.h"
#include "core/compile/facts.h"
#include "core/compile/jobs.h"
#include "core/compile/names.h"
#include "core/compile/places.h"
#include "core/compile/work_limits.h"

namespace nerve::compile {
namespace {

using expr::Type;
using runtime::NodeSetting;

template <class T>
std::uint32_t sizeOf(const std::vector<T>& list) {
    return static_cast<std::uint32_t>(list.size());
}

// Reports what is not an object, and its keys that are not among the names.
void checkKeys(BrainBuilder& builder, const Json& given, const char* what, const std::vector<std::string>& names,
               const Place& place) {
    if (!given.isObject() && !given.isNull())
        builder.report(place, "this needs an object, as in {\"target\": \"threat.target\"}");
    for (const std::string& name : given.keys())
        if (std::find(names.begin(), names.end(), name) == names.end())
            builder.report(place.at(place.field + "." + name), noSuch(what, name, names));
}

expr::Symbol newVariable(BrainBuilder& builder, const std::string& name, Type type, const Constant& initial,
                         bool writable) {
    const std::uint32_t cell = builder.takeCells(type.width());
    builder.brain.uses.back().variables.push_back({name, type, cell});
    for (std::uint32_t i = 0; i < type.width() && initial[0].exists(); ++i)
        builder.brain.defaults.emplace_back(cell + i, initial[i]);
    return {.type = type, .at = address(expr::Space::agent, cell), .writable = writable};
}

expr::Symbol bindPort(BrainBuilder& builder, const GraphPort& port, Type type, const std::string& text,
                      const Site& outer, const Place& place) {
    if (port.direction != "in") {
        const expr::Symbol* target = findWritable(builder, text, outer.context, Writes::variables, place);
        if (target && target->type != type)
            builder.report(place, "this is " + builder.brain.scope.describe(target->type) + ", but the port is " +
                                      builder.brain.scope.describe(type));
        return target && target->type == type ? *target : newVariable(builder, port.name, type, absentConstant, true);
    }
    const expr::Expression value = builder.expression(text, type, outer.context, place).expression;
    if (value.entry == 0)
        return {type, value.result};
    expr::Symbol copy = newVariable(builder, port.name, type, absentConstant, true);
    addAssignment(builder, copy, value);
    copy.writable = false;
    return copy;
}

} // namespace

Site enterGraph(BrainBuilder& builder, const Graph& graph, std::string step, const Json& bound, const Site& outer,
                const Place& place) {
    builder.brain.uses.push_back({graph.name, outer.use, std::move(step)});
    checkKeys(builder, bound, "port", namesOf(graph.ports), place);
    auto locals = std::make_shared<expr::Symbols>();
    FactReader reader(builder.schema, builder.diagnostics);
    Names names(Names::identifier, builder.diagnostics);
    for (const GraphPort& port : graph.ports) {
        const Place here = Place{"graph", graph.name}.in("port", port.name);
        if (!names.declare(port.name, here))
            continue;
        if (port.direction != "in" && port.direction != "out" && port.direction != "inout")
            builder.diagnostics.error(here.at("direction"),
                                      noSuch("direction", port.direction, {"in", "out", "inout"}));
        const Type type = reader.type(port.type, here);
        const Constant initial = reader.constant(port.initial, type, here.at("default"));
        const std::string text = settingText(bound[port.name]);
        (*locals)[port.name] =
            trim(text).empty() ? newVariable(builder, port.name, type, initial, port.direction != "in")
                               : bindPort(builder, port, type, text, outer, place.at(place.field + "." + port.name));
    }
    for (const Field& variable : graph.variables) {
        const Place here = Place{"graph", graph.name}.in("variable", variable.name);
        if (!names.declare(variable.name, here))
            continue;
        const Type type = reader.type(variable.type, here);
        (*locals)[variable.name] = newVariable(builder, variable.name, type,
                                               reader.constant(variable.initial, type, here.at("default")), true);
    }
    return {.context = {.locals = locals.get()}, .locals = locals, .use = sizeOf(builder.brain.uses) - 1};
}

void SettingsCompiler::add(const Setting& setting) {
    const Json& json = m_node.settings[setting.name];
    const std::string text = settingText(json);
    m_place.field = setting.name;
    NodeSetting out{.given = !trim(text).empty()};
    const auto take = [&](runtime::Range range) {
        out.index = range.first;
        out.count = range.count;
    };
    // One that is required and missing has been reported with the graph's shape.
    switch (setting.kind) {
    case SettingKind::expression:
        if (out.given || !setting.fallback.empty())
            expression(setting, out.given ? text : std::string(setting.fallback), out);
        break;
    case SettingKind::rows:
        out.index = out.given ? rows(text) : 0;
        break;
    case SettingKind::assignments:
        take(compileAssignments(m_builder, text, m_site.context, Writes::variables, m_place));
        break;
    case SettingKind::option:
        out.index = out.given ? option(setting, {setting.options.begin(), setting.options.end()}, text) : 0;
        break;
    case SettingKind::toggle:
        out.index = out.given ? option(setting, {"false", "true"}, text) : 0;
        break;
    case SettingKind::points:
        take(out.given ? points(text) : runtime::Range{});
        break;
    case SettingKind::action:
    case SettingKind::event:
        if (out.given)
            signature(setting.kind, text, out);
        break;
    case SettingKind::arguments:
        take(m_signature ? arguments(json) : runtime::Range{});
        break;
    case SettingKind::outputs:
        take(m_signature ? outputs(json) : runtime::Range{});
        break;
    case SettingKind::state:
        if (out.given && m_site.states && m_site.states->contains(text)) {
            out.index = m_site.states->at(text);
        } else if (out.given && m_site.states) {
            std::vector<std::string> ids;
            for (const auto& state : *m_site.states)
                ids.push_back(state.first);
            m_builder.report(m_place, "in this machine " + noSuch("state", text, ids));
        }
        break;
    case SettingKind::job:
        if (out.given)
            job(text, out);
        break;
    case SettingKind::agentKind:
    case SettingKind::itemKind:
        out.index = out.given ? kind(setting.kind, text) : 0;
        break;
    case SettingKind::flag:
        if (out.given)
            flag(text, out);
        break;
    case SettingKind::mark:
    case SettingKind::claim:
    case SettingKind::slot:
        out.index = out.given ? named(setting.kind, std::string(trim(text))) : 0;
        break;
    case SettingKind::places:
        out.index = out.given ? places(text) : 0;
        break;
    case SettingKind::question:
        out.index = out.given ? question(text) : 0;
        break;
    case SettingKind::variable:
        out.index = out.given ? variable(text) : 0;
        break;
    case SettingKind::graph:
    case SettingKind::ports:
    case SettingKind::consideration:
        break;
    }
    m_builder.brain.settings.push_back(out);
}

Type SettingsCompiler::typeFor(const Setting& setting) const {
    return setting.type == "bool"     ? Type{Type::boolean}
           : setting.type == "number" ? Type{Type::number}
           : setting.type == "vector" ? Type{Type::vector}
           : setting.type == "entity" ? Type{Type::entity}
           : setting.type == "Team"   ? Type{Type::enumeration, runtime::teamEnumeration}
           : setting.type == "switch" ? m_site.switchType
                                      : Type{};
}

void SettingsCompiler::expression(const Setting& setting, const std::string& text, NodeSetting& out) {
    const Type wanted = typeFor(setting);
    // A case cannot be checked while its switch's value is wrong.
    if (setting.type == "switch" && wanted.kind == Type::invalid)
        return;
    const expr::Compiled compiled = m_builder.expression(text, wanted, contextFor(m_place.field), m_place);
    out.expression = compiled.expression;
    out.type = compiled.type;
    if (setting.type == "any")
        m_site.switchType = compiled.type;
}

std::uint32_t SettingsCompiler::option(const Setting& setting, const std::vector<std::string>& options,
                                       const std::string& text) {
    const auto found = std::find(options.begin(), options.end(), text);
    if (found != options.end())
        return static_cast<std::uint32_t>(found - options.begin());
    m_builder.report(m_place, "for " + quote(setting.name) + " " + noSuch("option", text, options));
    return 0;
}

std::uint32_t SettingsCompiler::rows(const std::string& text) {
    runtime::Brain& brain = m_builder.brain;
    weigh(m_builder, "count(" + text + ")", m_place);
    const std::uint32_t cell = m_builder.takeCells(1);
    const expr::CompiledRows compiled =
        expr::compileRows(text, address(expr::Space::agent, cell), brain.scope, m_site.context, brain.code);
    if (compiled.error)
        m_builder.report(*compiled.error, text, m_place);
    // Even after a mistake in the filter, so that the nodes below do not all report the row's name as unknown.
    if (compiled.rows.stride > 0)
        m_site.context.rows.push_back(compiled.binding);
    brain.rows.push_back({compiled.rows, cell, brain.scope.tables[compiled.binding.table].base == expr::propsTable});
    return sizeOf(brain.rows) - 1;
}

runtime::Range SettingsCompiler::points(const std::string& text) {
    std::vector<runtime::CurvePoint>& all = m_builder.brain.points;
    runtime::Range range{sizeOf(all)};
    const Json list = parseJson(text).value.value_or(Json());
    for (const Json& pair : list.items()) {
        if (!pair.isArray() || pair.size() != 2 || !pair.items()[0].isNumber() || !pair.items()[1].isNumber() ||
            (range.count > 0 && pair.items()[0].asNumber() < all.back().x))
            break;
        all.push_back({pair.items()[0].asNumber(), pair.items()[1].asNumber()});
        ++range.count;
    }
    if (!list.isArray() || range.count < std::max<std::size_t>(2, list.size()))
        m_builder.report(m_place, "points are two or more pairs in the order of x, as in [[0, 0], [0.5, 1], [1, 0]]");
    return range;
}

void SettingsCompiler::signature(SettingKind kind, const std::string& name, NodeSetting& out) {
    const runtime::Schema& schema = m_builder.schema;
    const bool isAction = kind == SettingKind::action;
    for (std::uint32_t i = 0; i < (isAction ? schema.actions.size() : schema.events.size()); ++i) {
        const expr::Signature& candidate = isAction ? schema.actions[i] : schema.events[i].signature;
        if (candidate.name == name) {
            m_signature = &candidate;
            out.index = i;
            out.count = candidate.width();
            return;
        }
    }
    m_builder.report(m_place, isAction ? noSuch("action", name, namesOf(schema.actions))
                                       : noSuch("event", name, namesOf(m_builder.project.vocabulary.events)));
}

// A node that acts once each time that it is reached can draw random numbers.
expr::Context SettingsCompiler::contextFor(std::string_view field) const {
    expr::Context here = m_site.context;
    for (const char* type : {"emit", "post_job", "next_job", "spawn", "place_item"})
        here.mayDraw = here.mayDraw || (m_node.type == type && field != "guard" && field != "when");
    return here;
}

void SettingsCompiler::job(const std::string& name, NodeSetting& out) {
    const std::vector<runtime::JobType>& jobs = m_builder.schema.jobs;
    const int index = indexOfNamed(jobs, name);
    if (index < 0)
        return m_builder.report(m_place, noSuch("job", name, namesOf(jobs)));
    m_signature = &jobs[index].signature;
    out.index = static_cast<std::uint32_t>(index);
    if (m_node.type == "job") {
        m_site.context.rows.push_back(bindJobRow(m_builder, out.index));
        out.count = sizeOf(m_builder.brain.rows) - 1;
    }
}

std::uint32_t SettingsCompiler::kind(SettingKind wanted, const std::string& name) {
    const Project& project = m_builder.project;
    const int index = indexOfNamed(project.kinds, name);
    const Brain* brain = index < 0 ? nullptr : findNamed(project.brains, project.kinds[index].brain);
    if (index < 0)
        m_builder.report(m_place, noSuch("kind", name, namesOf(project.kinds)));
    else if (brain && brain->isDirector)
        m_builder.report(m_place, quote(name) + " is a director, which only the game can create");
    else if ((wanted == SettingKind::agentKind) != (brain != nullptr))
        m_builder.report(m_place, quote(name) + (brain ? " has a brain, so it is no item; use spawn"
                                                       : " has no brain, so it is an item; use place_item"));
    return static_cast<std::uint32_t>(std::max(index, 0));
}

void SettingsCompiler::flag(const std::string& name, NodeSetting& out) {
    const std::vector<runtime::Slot>& facts = m_builder.schema.factSlots;
    std::vector<std::string> flags;
    for (const runtime::Slot& slot : facts)
        if (slot.space == expr::Space::world && slot.type.kind == Type::boolean)
            flags.push_back(slot.name);
    if (std::find(flags.begin(), flags.end(), name) == flags.end())
        return m_builder.report(m_place,
                                "a flag is a bool variable whose scope is world, and " + noSuch("flag", name, flags));
    out.index = sizeOf(m_builder.brain.assignments);
    out.count = static_cast<std::uint32_t>(indexOfNamed(facts, name));
    addAssignment(m_builder, m_builder.brain.scope.names.at(name), {});
}

template <class List>
std::optional<std::uint32_t> SettingsCompiler::find(const char* what, const std::string& name, const List& list) {
    if (const int index = indexOfNamed(list, name); index >= 0)
        return static_cast<std::uint32_t>(index);
    m_builder.report(m_place, noSuch(what, name, namesOf(list)));
    return std::nullopt;
}

std::uint32_t SettingsCompiler::named(SettingKind kind, const std::string& name) {
    const runtime::Schema& schema = m_builder.schema;
    if (kind == SettingKind::slot)
        return find("slot", name, schema.graphSlots).value_or(runtime::nowhere);
    if (kind == SettingKind::claim)
        return find("claim", name, schema.claims).value_or(0);
    const std::optional<std::uint32_t> mark = find("mark", name, schema.marks);
    m_site.switchType = mark ? schema.marks[*mark].type : Type{};
    return mark.value_or(0);
}

std::uint32_t SettingsCompiler::places(const std::string& name) {
    const std::vector<runtime::Assessment>& assessments = m_builder.brain.assessments;
    const int index = indexOfNamed(assessments, name);
    const Assessment* const declared = findNamed(m_builder.project.assessments, name);
    if (!declared)
        find("assessment", name, m_builder.project.assessments);
    else if (trim(declared->places).empty())
        m_builder.report(m_place, quote(name) + " is assessed at every tick; only one with 'places' is searched");
    else if (index < 0 && !m_builder.diagnostics.hasErrors())
        m_builder.report(m_place, quote(name) + " is not among the assessments of the brain that uses this");
    return static_cast<std::uint32_t>(std::max(index, 0));
}

std::uint32_t SettingsCompiler::question(const std::string& text) {
    weigh(m_builder, text, m_place);
    const expr::Parsed parsed = expr::parse(text);
    const expr::Signature* const query = parsed.error ? nullptr : queryCalled(m_builder, parsed.syntax);
    CompiledCall compiled{.error = parsed.error};
    if (query && !query->givesPlaces) {
        compiled = compileQueryCall(m_builder, parsed.syntax, m_site.context);
        m_signature = query;
    } else if (!parsed.error) {
        compiled.error = {query ? quote(query->name) + " gives places; make it the 'places' of an assessment"
                                : "this must be one call of a query, as in path_length(position, goal)" +
                                      suggest(parsed.syntax.text, namesOf(m_builder.schema.scope.queries)),
                          parsed.syntax.span};
    }
    if (compiled.error)
        m_builder.report(*compiled.error, text, m_place);
    m_builder.brain.calls.push_back(compiled.call);
    return sizeOf(m_builder.brain.calls) - 1;
}

std::uint32_t SettingsCompiler::variable(const std::string& text) {
    const expr::Symbol* const target = findWritable(m_builder, text, m_site.context, Writes::variables, m_place);
    const expr::Scope& scope = m_builder.brain.scope;
    if (target && m_signature && target->type != m_signature->result)
        m_builder.report(m_place, "this is " + scope.describe(target->type) + ", but the answer is " +
                                      scope.describe(m_signature->result));
    else if (target)
        addAssignment(m_builder, *target, {});
    return sizeOf(m_builder.brain.assignments) - 1;
}

runtime::Range SettingsCompiler::arguments(const Json& given) {
    checkKeys(m_builder, given, "parameter", namesOf(m_signature->parameters), m_place);
    std::vector<expr::Expression>& all = m_builder.brain.arguments;
    const runtime::Range range{sizeOf(all), sizeOf(m_signature->parameters)};
    for (const expr::Argument& parameter : m_signature->parameters) {
        const Place here = m_place.at(m_place.field + "." + parameter.name);
        const std::string text = settingText(given[parameter.name]);
        if (!trim(text).empty())
            all.push_back(m_builder.expression(text, parameter.type, contextFor(m_place.field), here).expression);
        else if (parameter.initial)
            all.push_back(m_builder.constant(*parameter.initial));
        else
            m_builder.report(here, quote(m_signature->name) + " needs " +
                                       m_builder.schema.scope.describe(parameter.type) + " for " +
                                       quote(parameter.name));
    }
    return range;
}

runtime::Range SettingsCompiler::outputs(const Json& given) {
    checkKeys(m_builder, given, "output", namesOf(m_signature->outputs), m_place);
    const std::uint32_t first = sizeOf(m_builder.brain.assignments);
    expr::Address at = expr::firstParameter;
    for (const expr::Argument& output : m_signature->outputs) {
        const expr::Expression value{0, std::exchange(at, expr::advance(at, output.type.width()))};
        const Place here = m_place.at(m_place.field + "." + output.name);
        const std::string text = settingText(given[output.name]);
        const expr::Symbol* target =
            trim(text).empty() ? nullptr : findWritable(m_builder, text, m_site.context, Writes::variables, here);
        const expr::Scope& scope = m_builder.brain.scope;
        if (target && target->type != output.type)
            m_builder.report(here, "this is " + scope.describe(target->type) + ", but the output is " +
                                       scope.describe(output.type));
        else if (target)
            addAssignment(m_builder, *target, value);
    }
    return {first, sizeOf(m_builder.brain.assignments) - first};
}

} // namespace nerve::compile
