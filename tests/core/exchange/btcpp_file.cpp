#include "tests/core/exchange/btcpp_file.h"

#include "core/base/text.h"
#include "core/exchange/import.h"
#include "tests/core/import/folder.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

#include <set>

namespace nerve::test {
namespace {

struct Declared {
    std::string category;
    std::set<std::string> ports;
};

using Declarations = std::map<std::string, Declared>;

Declarations builtIns() {
    Declarations all{{"Parallel", {"Control", {"success_count", "failure_count"}}},
                     {"ParallelAll", {"Control", {"max_failures"}}},
                     {"Repeat", {"Decorator", {"num_cycles"}}},
                     {"RetryUntilSuccessful", {"Decorator", {"num_attempts"}}},
                     {"RunOnce", {"Decorator", {"then_skip"}}},
                     {"Timeout", {"Decorator", {"msec"}}},
                     {"Delay", {"Decorator", {"delay_msec"}}},
                     {"Sleep", {"Action", {"msec"}}},
                     {"Script", {"Action", {"code"}}},
                     {"ScriptCondition", {"Condition", {"code"}}},
                     {"AlwaysSuccess", {"Action"}},
                     {"AlwaysFailure", {"Action"}}};
    for (const char* name : {"Sequence", "Fallback", "ReactiveSequence", "ReactiveFallback", "SequenceWithMemory",
                             "IfThenElse", "WhileDoElse"})
        all[name] = {"Control"};
    for (const char* name : {"Inverter", "ForceSuccess", "ForceFailure", "KeepRunningUntilFailure"})
        all[name] = {"Decorator"};
    Declared cases{"Control", {"variable", "case_1"}};
    for (int count = 2; count <= 6; ++count) {
        cases.ports.insert("case_" + std::to_string(count));
        all["Switch" + std::to_string(count)] = cases;
    }
    return all;
}

bool isAllowed(const std::string& name) {
    static const QRegularExpression allowed("^[A-Za-z][^\\s<>&\"'/\\\\:*?|.]*$");
    return allowed.match(QString::fromStdString(name)).hasMatch() && name != "name" && name != "ID" && name != "Root";
}

std::string problemOf(const XmlElement& node, const Declarations& declared, std::set<std::string>& subtreeNames) {
    const bool isSubtree = node.tag == "SubTree";
    const auto found = declared.find(isSubtree ? node["ID"] : node.tag);
    if (found == declared.end() || isSubtree != (found->second.category == "SubTree"))
        return node.tag + " is not declared";
    const auto& [category, ports] = found->second;
    const std::size_t count = node.children.size();
    if (category == "Control" ? count == 0 : count != (category == "Decorator" ? 1 : 0))
        return node.tag + " has the wrong number of children";
    for (const auto& [name, value] : node.attributes)
        if (name[0] != '_' && name != "name" && !(isSubtree && name == "ID") && !ports.contains(name))
            return node.tag + " has no port " + name;
    if (isSubtree && !node["name"].empty() && !subtreeNames.insert(node["name"]).second)
        return "two subtrees are named " + node["name"];
    for (const std::string& port : ports)
        if (isSubtree && !node.attributes.contains(port))
            return "the subtree's port " + port + " is not given";
    for (const XmlElement& child : node.children)
        if (std::string problem = problemOf(child, declared, subtreeNames); !problem.empty())
            return problem;
    return {};
}

const XmlElement* search(const XmlElement& element, const std::string& tag, const std::string& id) {
    if (element.tag == tag && (id.empty() || element["ID"] == id))
        return &element;
    for (const XmlElement& child : element.children)
        if (const XmlElement* found = search(child, tag, id))
            return found;
    return nullptr;
}

Json listOf(const std::vector<std::string>& names) {
    Json list = Json::array();
    for (const std::string& name : names)
        list.push(name);
    return list;
}

} // namespace

std::string XmlElement::operator[](const std::string& attribute) const {
    const auto found = attributes.find(attribute);
    return found == attributes.end() ? "" : found->second;
}

const XmlElement& XmlElement::find(const std::string& wantedTag, const std::string& id) const {
    const XmlElement* found = search(*this, wantedTag, id);
    if (!found)
        throw std::runtime_error("there is no " + wantedTag + " " + id);
    return *found;
}

std::string XmlElement::outline() const {
    std::vector<std::string> settings;
    for (const auto& [name, value] : attributes)
        if (!name.ends_with("description"))
            settings.push_back(name + "=" + value);
    std::vector<std::string> below;
    for (const XmlElement& child : children)
        below.push_back(child.outline());
    return tag + (settings.empty() ? "" : "[" + join(settings, ",") + "]") +
           (below.empty() ? "" : "(" + join(below, " ") + ")");
}

XmlElement parseXml(const std::string& text) {
    QXmlStreamReader xml(QByteArray::fromStdString(text));
    std::vector<XmlElement> open(1);
    while (!xml.atEnd()) {
        xml.readNext();
        if (xml.isStartElement()) {
            open.push_back({xml.name().toString().toStdString()});
            for (const QXmlStreamAttribute& each : xml.attributes())
                open.back().attributes[each.name().toString().toStdString()] = each.value().toString().toStdString();
        } else if (xml.isEndElement()) {
            open[open.size() - 2].children.push_back(std::move(open.back()));
            open.pop_back();
        } else if (xml.isCharacters()) {
            open.back().text += xml.text().toString().toStdString();
        }
    }
    if (xml.hasError())
        throw std::runtime_error(xml.errorString().toStdString());
    return open[0].children.at(0);
}

std::string loadingProblem(const XmlElement& root) {
    Declarations declared = builtIns();
    for (const XmlElement& tree : root.children)
        if (tree.tag == "BehaviorTree" &&
            (!isAllowed(tree["ID"]) || tree.children.size() != 1 || !declared.insert({tree["ID"], {"SubTree"}}).second))
            return "the tree " + tree["ID"] + " is not allowed";
    for (const XmlElement& entry : root.find("TreeNodesModel").children) {
        if (entry.tag != "SubTree" && (!isAllowed(entry["ID"]) || !declared.insert({entry["ID"], {entry.tag}}).second))
            return "the node " + entry["ID"] + " is not allowed";
        for (const XmlElement& port : entry.children)
            if (!isAllowed(port["name"]) || !declared[entry["ID"]].ports.insert(port["name"]).second)
                return "the port " + port["name"] + " is not allowed";
    }
    for (const XmlElement& tree : root.children) {
        std::set<std::string> subtreeNames;
        if (tree.tag == "BehaviorTree")
            if (std::string problem = problemOf(tree.children[0], declared, subtreeNames); !problem.empty())
                return problem;
    }
    return {};
}

Project importedFrom(const std::string& xml) {
    const Folder folder;
    Checked<Imported> imported = importFile(folder.write("tree.xml", xml));
    if (!imported)
        throw std::runtime_error(imported.diagnostics.errorText());
    return std::move(imported->project);
}

std::string ticksOf(const Project& project, const std::vector<sim::LeafScript>& leaves, int ticks) {
    const auto run = sim::dryRun(project, leaves, ticks);
    if (!run)
        throw std::runtime_error(run.diagnostics.errorText());
    Json list;
    for (const sim::DryTick& tick : *run)
        list.push(
            Json().set("status", tick.status).set("ticked", listOf(tick.ticked)).set("halted", listOf(tick.halted)));
    return writeJsonLine(list);
}

} // namespace nerve::test
