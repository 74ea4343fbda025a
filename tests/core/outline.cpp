#include "tests/core/outline.h"

#include "core/base/text.h"
#include "core/nodes/descriptor.h"

#include <sstream>

namespace nerve::test {
namespace {

class Reader {
public:
    explicit Reader(std::string text) : m_text(std::move(text)) {}

    Project run() {
        m_project.vocabulary.attributes = {{"x", "number", 0}};
        m_project.vocabulary.actions = {{"a"}, {"hit", {{"target", "entity"}}}};
        m_project.brains = {{.name = "b", .graphs = {"0"}}};
        m_project.kinds = {{"it", "b", 4}};
        while (more()) {
            Graph graph{std::to_string(m_project.graphs.size())};
            graph.root = readNode(graph);
            m_project.graphs.push_back(graph);
        }
        return m_project;
    }

private:
    bool more() {
        m_at = std::min(m_text.find_first_not_of(' ', m_at), m_text.size());
        return m_at < m_text.size() && m_text[m_at] != ')';
    }

    std::string until(const char* stops) {
        const std::size_t start = m_at;
        m_at = std::min(m_text.find_first_of(stops, m_at), m_text.size());
        return m_text.substr(start, m_at - start);
    }

    std::string readNode(Graph& graph) {
        Node node{"n" + std::to_string(m_at), until(" ()[")};
        if (m_text[m_at] == '[') {
            ++m_at;
            std::istringstream settings(until("]"));
            ++m_at;
            for (std::string key, value; std::getline(settings, key, '=') && std::getline(settings, value, ';');)
                node.settings.set(key, value);
        }
        if (m_text[m_at] == '(') {
            for (++m_at; more();)
                node.children.push_back(readNode(graph));
            ++m_at;
        }
        if (node.settings.find("id")) {
            node.id = node.settings["id"].asText();
            node.settings.erase("id");
        }
        if (!findDescriptor(node.type)) {
            if (!findNamed(m_project.vocabulary.actions, node.type))
                m_project.vocabulary.actions.push_back({node.type});
            node.settings = Json().set("action", node.type).set("arguments", node.settings);
            node.type = "action";
        }
        graph.nodes.push_back(node);
        return node.id;
    }

    std::string m_text;
    std::size_t m_at = 0;
    Project m_project;
};

} // namespace

Project outline(const std::string& text) {
    return Reader(text).run();
}

} // namespace nerve::test
