#include "core/exchange/mermaid_export.h"

#include "core/base/text.h"
#include "core/project/graph_shape.h"
#include "core/project/node_title.h"

#include <fmt/format.h>

#include <map>

namespace nerve {
namespace {

constexpr const char* notice = "Exported from a Nerve project. The next export replaces this file.";

bool isWordy(char each) {
    return (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z') || (each >= '0' && each <= '9') ||
           static_cast<unsigned char>(each) >= 0x80;
}

// Mermaid reads a label as Markdown with HTML, formulas and icons, so all that could be markup becomes a character
// code: "#60;" for Mermaid, or with `lead` "&#60;" for Markdown itself.
std::string asText(std::string_view text, std::string_view lead = {}) {
    text = trim(text);
    std::string spelt;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char each = text[i];
        const bool followsWord = i > 0 && isWordy(text[i - 1]);
        const bool isInWord = followsWord && i + 1 < text.size() && isWordy(text[i + 1]);
        const bool mayBeListMark = text.find_first_not_of("0123456789") == i;
        if (static_cast<unsigned char>(each) < ' ')
            spelt += ' ';
        else if (isWordy(each) || (isInWord && (each == '_' || each == '.')) || text.substr(i, 2) == ": " ||
                 text.substr(i, 2) == "!=" || std::string_view(" ,?'(/").find(each) != std::string_view::npos ||
                 (!mayBeListMark && std::string_view(".)+-=").find(each) != std::string_view::npos))
            spelt += each;
        else
            spelt += fmt::format("{}#{};", lead, static_cast<int>(each));
    }
    return spelt;
}

std::string labelOf(const Node& node, const NodeDescriptor& type) {
    const std::string title = titleOf(node);
    std::vector<std::string> lines{title + (node.isOff ? " (off)" : "")};
    if (title != type.title && !type.ports.empty())
        lines.push_back(lowerCase(type.title));
    for (const Setting& setting : type.settings) {
        const Json& given = node.settings[setting.name];
        if (given.isObject()) {
            for (const std::string& key : given.keys())
                lines.push_back(key + " = " + settingText(given[key]));
        } else if (const std::string text(trim(settingText(given)));
                   !text.empty() && text != title && setting.kind != SettingKind::state) {
            lines.push_back(fmt::format("{}: {}", setting.name, text));
        }
    }
    for (std::string& line : lines)
        line = asText(line);
    return join(lines, "<br>");
}

std::pair<const char*, const char*> bracketsOf(const NodeDescriptor& type) {
    if (type.category == Category::condition || type.role == Role::consideration || type.role == Role::transition)
        return {"([", "])"};
    if (type.name == "subtree" || type.name == "slot")
        return {"[[", "]]"};
    return type.ports.empty() ? std::pair("[", "]") : std::pair("(", ")");
}

// Nodes go by numbers, as an id such as "end" is a word of Mermaid's.
std::string chartOf(const Graph& graph, const std::string& prefix, const std::string& indent) {
    Diagnostics alreadyReported;
    const GraphShape shape = shapeOf(graph, alreadyReported);
    std::map<std::string, int> numbers;
    std::vector<int> order;
    for (std::vector<int> open(shape.root < 0 ? 0 : 1, shape.root); !open.empty();) {
        const int index = order.emplace_back(open.back());
        open.pop_back();
        numbers[graph.nodes[index].id] = static_cast<int>(order.size());
        open.insert(open.end(), shape.nodes[index].children.rbegin(), shape.nodes[index].children.rend());
    }
    const auto nameOf = [&](const std::string& id) { return prefix + std::to_string(numbers.at(id)); };
    std::string nodes;
    std::string edges;
    for (const int index : order) {
        const Node& node = graph.nodes[index];
        const GraphShape::Entry& entry = shape.nodes[index];
        // A graph that no brain uses may hold a type of a later version.
        static const NodeDescriptor unknown;
        const NodeDescriptor& type = entry.descriptor ? *entry.descriptor : unknown;
        const auto [opening, closing] = bracketsOf(type);
        nodes += fmt::format("{}{}{}\"{}\"{}\n", indent, nameOf(node.id), opening, labelOf(node, type), closing);
        for (int place = 1; const int child : entry.children)
            edges += fmt::format("{}{} -->{} {}\n", indent, nameOf(node.id),
                                 entry.children.size() > 1 ? fmt::format("|{}|", place++) : std::string(),
                                 nameOf(graph.nodes[child].id));
        for (const Setting& setting : type.settings)
            if (const std::string to(trim(settingText(node.settings[setting.name])));
                setting.kind == SettingKind::state && numbers.contains(to))
                edges += fmt::format("{}{} -.-> {}\n", indent, nameOf(node.id), nameOf(to));
    }
    return nodes + edges;
}

} // namespace

std::string writeMermaidChart(const Project& project) {
    std::string text = fmt::format("%% {}\nflowchart LR\n", notice);
    for (int number = 1; const Graph& graph : project.graphs) {
        const std::string name = "g" + std::to_string(number++);
        text += fmt::format("  subgraph {}[\"{}\"]\n    direction LR\n{}  end\n", name, asText(graph.name),
                            chartOf(graph, name + "n", "    "));
    }
    return text;
}

std::string writeMermaidDocument(const Project& project) {
    std::string text =
        fmt::format("<!-- {} -->\n\n# {}\n", notice, asText(project.name.empty() ? "Graphs" : project.name, "&"));
    for (const Graph& graph : project.graphs) {
        text += "\n## " + asText(graph.name, "&") + "\n\n";
        if (!trim(graph.help).empty())
            text += asText(graph.help, "&") + "\n\n";
        text += "```mermaid\nflowchart LR\n" + chartOf(graph, "n", "  ") + "```\n";
    }
    return text;
}

} // namespace nerve
