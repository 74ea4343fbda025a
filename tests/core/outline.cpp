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
            const std::size_t start = m_at++;
            for (int depth = 1; depth > 0; ++m_at)
                depth += m_text[m_at] == '[' ? 1 : m_text[m_at] == ']' ? -1 : 0;
            std::istringstream settings(m_text.substr(start + 1, m_at - start - 2));
            for (std::string key, value; std::getline(settings, key, '=') && std::getline(settings, value, ';');)
                node.settings.set(key, value);
        }
        if (m_text[m_at] == '(') {
            for (++m_at; more();)
                node.children.push_back(readNode(graph));
            ++m_at;
        }
        for (const auto& [key, field] : {std::pair("id", &node.id), std::pair("title", &node.label)}) {
            if (node.settings.find(key))
                *field = node.settings[key].asText();
            node.settings.erase(key);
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

std::string play(Game& game, const std::vector<double>& values) {
    const NerveAgent agent = game.spawn(1);
    std::vector<std::string> logs;
    for (const double x : values) {
        game.set(agent, "x", x);
        logs.push_back(game.tick(agent));
    }
    return join(logs, " | ");
}

void addPlayColumns() {
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("scripts");
    QTest::addColumn<std::vector<double>>("values");
    QTest::addColumn<QString>("expected");
}

void addPlay(const std::string& text, const char* scripts, const std::vector<double>& values, const char* expected) {
    QTest::newRow((text + " " + scripts).c_str()) << text.c_str() << scripts << values << expected;
}

void checkPlay() {
    QFETCH(QString, text);
    QFETCH(QString, scripts);
    QFETCH(std::vector<double>, values);
    QFETCH(QString, expected);
    Game game(outline(text.toStdString()));
    for (const QString& script : scripts.split(' ', Qt::SkipEmptyParts))
        game.scripts[script.section('=', 0, 0).toStdString()] = script.section('=', 1).toStdString();
    QCOMPARE(play(game, values), expected.toStdString());
}

} // namespace nerve::test
