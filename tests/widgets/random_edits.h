// Makes edits of every kind, with arguments that are sensible or not.
#pragma once

#include "widgets/document/document.h"
#include "widgets/document/graph_edits.h"

#include <QRandomGenerator>

namespace nerve::test {

class RandomEdits {
public:
    RandomEdits(const ui::Document& document, int seed);

    // Of one of the kinds that are missing, or now and then of any. It has no steps if it found nothing to do.
    ui::Command next();
    // The kinds that have not given a command with steps yet.
    QStringList missing() const;
    // Something that a user could select.
    Place somePlace();

private:
    struct Sort {
        const char* name;
        std::function<ui::Command()> make;
        bool isDone = false;
    };

    void addGraphEdits();
    void addLayoutEdits();
    void addDeclarationEdits();
    void addScenarioEdits();
    void add(const char* name, std::function<ui::Command()> make) { m_sorts.push_back({name, std::move(make)}); }

    const Project& project() const { return m_document.project(); }
    int below(std::size_t bound) { return m_random.bounded(static_cast<int>(bound)); }
    bool flip() { return below(2) == 0; }
    // A blank one if the list is empty.
    template <class List>
    auto any(const List& list) {
        return list.empty() ? std::remove_cvref_t<decltype(list[0])>() : list[below(list.size())];
    }
    const NodeDescriptor& anyType();
    std::string anyText();
    std::string anyIdIn(const std::string& graph);
    ui::NodeRef anyNode();
    QPoint anyPoint() { return {below(1000) - 500, below(1000) - 500}; }
    Tile anyTile() { return {below(16), below(10)}; }
    std::string anyScenario() { return any(project().scenarios).name; }
    Place anyThing();
    Place anyDeclaration();
    Place anyFormula();

    const ui::Document& m_document;
    QRandomGenerator m_random;
    std::vector<Sort> m_sorts;
};

} // namespace nerve::test
