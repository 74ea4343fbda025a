// Compiles one node's settings, by their kinds.
#pragma once

#include "core/compile/brain_builder.h"

#include <memory>

namespace nerve::compile {

// What the nodes above give to those below.
struct Site {
    expr::Context context;
    std::shared_ptr<const expr::Symbols> locals;                        // owns the context's
    std::shared_ptr<const std::map<std::string, std::uint32_t>> states; // of the nearest machine, by id
    expr::Type switchType;
    std::uint32_t use = runtime::nowhere; // of the brain's uses of graphs
};

// A graph's variables and ports get cells for this one use. `bound` is the `ports` of the node that uses it, at
// `outer`, and `step` is its id.
Site enterGraph(BrainBuilder& builder, const Graph& graph, std::string step, const Json& bound, const Site& outer,
                const Place& place);

class SettingsCompiler {
public:
    // It adds to `site` what the node's children can use.
    SettingsCompiler(BrainBuilder& builder, const Node& node, Place place, Site& site)
        : m_builder(builder), m_node(node), m_place(std::move(place)), m_site(site) {}

    // Appends it to the brain's settings. The graph and ports of a subtree are left to the caller.
    void add(const Setting& setting);

    // What a setting is compiled with, once those before it are added.
    expr::Context contextFor(std::string_view field) const;
    expr::Type typeFor(const Setting& setting) const;
    const expr::Signature* called() const { return m_signature; }

private:
    void expression(const Setting& setting, const std::string& text, runtime::NodeSetting& out);
    std::uint32_t option(const Setting& setting, const std::vector<std::string>& options, const std::string& text);
    std::uint32_t rows(const std::string& text);
    runtime::Range points(const std::string& text);
    void signature(SettingKind kind, const std::string& name, runtime::NodeSetting& out);
    void job(const std::string& name, runtime::NodeSetting& out);
    std::uint32_t kind(SettingKind wanted, const std::string& name);
    void flag(const std::string& name, runtime::NodeSetting& out);
    template <class List>
    std::optional<std::uint32_t> find(const char* what, const std::string& name, const List& list);
    std::uint32_t named(SettingKind kind, const std::string& name);
    std::uint32_t places(const std::string& name);
    std::uint32_t question(const std::string& text);
    std::uint32_t variable(const std::string& text);
    runtime::Range arguments(const Json& given);
    runtime::Range outputs(const Json& given);

    BrainBuilder& m_builder;
    const Node& m_node;
    Place m_place; // with the field of the current setting
    Site& m_site;
    const expr::Signature* m_signature = nullptr; // of its action, event, job or query
};

} // namespace nerve::compile
