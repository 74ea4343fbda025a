#include "core/exchange/btcpp/document.h"

#include "core/base/encoding.h"
#include "core/base/file.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/exchange/btcpp/calls.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>
#include <set>
#include <utility>

namespace nerve::btcpp {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t maxIncludeDepth = 64;

bool isCategory(std::string_view tag) {
    return tag == "Action" || tag == "Condition" || tag == "Control" || tag == "Decorator" || tag == "SubTree" ||
           tag == "SubTreePlus";
}

// A comment or text, unless it is only a rule such as Groot's "//////////".
std::string_view remarkOf(pugi::xml_node node) {
    const std::string_view text = trim(node.value());
    return text.find_first_not_of("/-=*#_ \t\r\n") == std::string_view::npos ? std::string_view() : text;
}

void noteAttributes(std::string& notes, pugi::xml_node node, std::initializer_list<std::string_view> understood) {
    for (const pugi::xml_attribute attribute : node.attributes()) {
        const std::string_view name = attribute.name();
        if (name == "_description" || name == "description")
            addLine(notes, attribute.value());
        else if (std::find(understood.begin(), understood.end(), name) == understood.end())
            addLine(notes, fmt::format("{}=\"{}\"", name, attribute.value()));
    }
}

// Gives each child element with the remarks before it. Those after the last go to the parent's notes.
template <class Visit>
void forEachChild(pugi::xml_node parent, std::string& parentNotes, const Visit& visit) {
    std::string remarks;
    for (const pugi::xml_node child : parent.children()) {
        if (child.type() == pugi::node_element)
            visit(child, std::exchange(remarks, {}));
        else
            addLine(remarks, remarkOf(child));
    }
    addLine(parentNotes, remarks);
}

// What the files of one import share.
struct Reading {
    Document document;
    Diagnostics& diagnostics;
    std::vector<fs::path> open;
    std::set<fs::path> finished;
    std::vector<MainTree> mainTrees;
};

class FileReader {
public:
    FileReader(Reading& reading, std::string path)
        : m_reading(reading), m_document(reading.document), m_path(std::move(path)) {}

    void read(const std::string& bytes) {
        parse(bytes);
        const pugi::xml_node root = m_xml.document_element();
        if (std::string_view(root.name()) != "root")
            refuse(root, fmt::format("this is not a BehaviorTree.CPP or Groot file: it starts with {}, not with 'root'",
                                     quote(root.name())));
        const std::string_view format = trim(root.attribute("BTCPP_format").as_string("3"));
        if (format != "3" && format != "4")
            refuse(root, fmt::format("BTCPP_format is {}; only 3 and 4 can be read", quote(format)));
        m_format3 = format == "3";
        if (const std::string main = root.attribute("main_tree_to_execute").value(); !main.empty())
            m_reading.mainTrees.push_back({main, placeOf(root), m_reading.open.size() > 1});
        if (m_reading.open.size() == 1)
            m_document.name = root.attribute("project_name").as_string(m_document.name.c_str());

        forEachChild(m_xml, m_document.notes, [&](pugi::xml_node node, const std::string& remarks) {
            if (node != root)
                refuse(node, "this stands outside the root element; a file has only one");
            addLine(m_document.notes, remarks);
        });
        noteAttributes(m_document.notes, root, {"BTCPP_format", "main_tree_to_execute", "project_name"});
        for (const pugi::xml_node node : root.children("include"))
            include(node);
        forEachChild(root, m_document.notes, [&](pugi::xml_node node, const std::string& remarks) {
            const std::string_view tag = node.name();
            if (tag == "BehaviorTree")
                return addTree(node, remarks);
            addLine(m_document.notes, remarks);
            if (tag == "TreeNodesModel")
                forEachChild(node, m_document.notes,
                             [&](pugi::xml_node entry, const std::string& notes) { addModel(entry, notes); });
            else if (tag != "include")
                leaveOut(node);
        });
    }

private:
    void parse(const std::string& bytes) {
        Checked<std::string> text = decodeText(bytes);
        if (!text)
            throw Refusal{{.file = m_path, .line = text.diagnostics.list()[0].place.line},
                          text.diagnostics.list()[0].message};
        for (std::size_t i = 0; i < text->size(); ++i)
            if ((*text)[i] == '\n' || ((*text)[i] == '\r' && (*text)[i + 1] != '\n'))
                m_lineEnds.push_back(static_cast<std::ptrdiff_t>(i));
        const pugi::xml_parse_result parsed = m_xml.load_buffer(
            text->data(), text->size(), pugi::parse_default | pugi::parse_comments, pugi::encoding_utf8);
        if (parsed.status == pugi::status_no_document_element)
            throw Refusal{placeAt(0), trim(*text).empty()
                                          ? "the file is empty"
                                          : "this is not XML or JSON, so not a file that can be imported"};
        if (!parsed)
            throw Refusal{placeAt(parsed.offset), "the XML is broken: " + lowerCase(parsed.description())};
        const std::string declaration = lowerCase(text->substr(0, std::min<std::size_t>(text->find('>'), 100)));
        if (declaration.find("8859-1") == std::string::npos && declaration.find("1252") == std::string::npos &&
            declaration.find("latin") == std::string::npos) {
            text.diagnostics.setFile(m_path);
            m_reading.diagnostics.add(text.diagnostics);
        }
    }

    Place placeAt(std::ptrdiff_t offset) const {
        const auto before = std::lower_bound(m_lineEnds.begin(), m_lineEnds.end(), offset) - m_lineEnds.begin();
        return {.file = m_path, .line = 1 + static_cast<int>(before)};
    }

    Place placeOf(pugi::xml_node node) const { return placeAt(node.offset_debug()); }

    [[noreturn]] void refuse(pugi::xml_node node, std::string cause) const {
        throw Refusal{placeOf(node), std::move(cause)};
    }

    void leaveOut(pugi::xml_node node) {
        m_reading.diagnostics.warning(placeOf(node), fmt::format("the element {} means nothing here, and is left out{}",
                                                                 quote(node.name()),
                                                                 suggest(node.name(), {"BehaviorTree", "include"})));
    }

    void include(pugi::xml_node node) {
        std::string written = node.attribute("path").value();
        if (written.empty())
            refuse(node, "this include needs a path");
        if (const pugi::xml_attribute package = node.attribute("ros_pkg"); package && pathOf(written).is_relative())
            return m_reading.diagnostics.warning(
                placeOf(node), fmt::format("{} of the ROS package {} is not read; give a path from this file instead",
                                           quote(written), quote(package.value())));
        std::replace(written.begin(), written.end(), '\\', '/');
        const fs::path path = pathOf(m_path).parent_path() / pathOf(written);
        std::error_code failure;
        const fs::path identity = fs::canonical(path, failure);
        if (failure || !fs::is_regular_file(identity, failure))
            refuse(node, fmt::format("cannot include {}: {}", quote(written),
                                     failure ? failure.message() : "it is not a file"));
        if (std::find(m_reading.open.begin(), m_reading.open.end(), identity) != m_reading.open.end())
            refuse(node, fmt::format("the includes form a cycle: {} is already being read", quote(written)));
        if (m_reading.open.size() > maxIncludeDepth)
            refuse(node, fmt::format("includes are nested deeper than the limit of {}", maxIncludeDepth));
        if (!m_reading.finished.insert(identity).second)
            return;
        const Checked<std::string> bytes = readFile(utf8Of(path));
        if (!bytes)
            refuse(node, fmt::format("cannot include {}: {}", quote(written), bytes.diagnostics.list()[0].message));
        m_document.files.push_back(utf8Of(path));
        m_reading.open.push_back(identity);
        FileReader(m_reading, utf8Of(path)).read(*bytes);
        m_reading.open.pop_back();
    }

    void addTree(pugi::xml_node node, const std::string& remarks) {
        if (m_document.trees.size() == compile::maxDeclarations)
            refuse(node, fmt::format("there are more trees than the limit of {}", compile::maxDeclarations));
        Tree tree{node.attribute("ID").value(), {}, remarks, placeOf(node)};
        if (tree.name.empty())
            tree.name = "BehaviorTree";
        noteAttributes(tree.notes, node, {"ID"});
        tree.roots = childrenOf(node, tree.notes, 1);
        if (Tree* earlier = findNamed(m_document.trees, tree.name)) {
            earlier->name = fmt::format("{} (replaced by tree {})", tree.name, m_document.trees.size() + 1);
            earlier->replaced = true;
            m_reading.diagnostics.warning(tree.place,
                                          fmt::format("this tree replaces the one at {}, which is kept as {}",
                                                      describe(earlier->place), quote(earlier->name)));
        }
        m_document.trees.push_back(std::move(tree));
    }

    std::vector<Element> childrenOf(pugi::xml_node parent, std::string& parentNotes, int depth) {
        std::vector<Element> children;
        forEachChild(parent, parentNotes, [&](pugi::xml_node node, const std::string& remarks) {
            if (depth > compile::maxNodeDepth)
                refuse(node, fmt::format("nodes are nested deeper than the limit of {}", compile::maxNodeDepth));
            if (static_cast<std::size_t>(++m_document.nodes) > compile::maxBrainNodes)
                refuse(node, fmt::format("there are more nodes than the limit of {}", compile::maxBrainNodes));
            Element element = elementOf(node);
            element.notes = remarks;
            element.children = childrenOf(node, element.notes, depth + 1);
            children.push_back(std::move(element));
        });
        return children;
    }

    Element elementOf(pugi::xml_node node) const {
        Element element{.tag = node.name(), .place = placeOf(node), .format3 = m_format3};
        const bool isExplicit = isCategory(element.tag);
        element.type = isExplicit ? node.attribute("ID").value() : element.tag;
        std::set<std::string_view> seen;
        for (const pugi::xml_attribute attribute : node.attributes()) {
            if (!seen.insert(attribute.name()).second)
                refuse(node, fmt::format("the attribute {} is given twice", quote(attribute.name())));
            if (seen.size() > maxAttributes)
                refuse(node, fmt::format("this node has more attributes than the limit of {}", maxAttributes));
            if (!isExplicit || std::string_view(attribute.name()) != "ID")
                element.attributes.push_back({attribute.name(), attribute.value()});
        }
        return element;
    }

    void addModel(pugi::xml_node node, const std::string& remarks, int depth = 0) {
        Model model{node.attribute("ID").value(), node.name(), {}, remarks, placeOf(node)};
        if (!isCategory(model.category) || model.name.empty() || depth > compile::maxNodeDepth)
            return leaveOut(node);
        if (model.category == "SubTreePlus")
            model.category = "SubTree";
        noteAttributes(model.notes, node, {"ID", "editable"});
        forEachChild(node, model.notes, [&](pugi::xml_node child, const std::string& notes) {
            const std::string_view tag = child.name();
            if (isCategory(tag))
                return addModel(child, notes, depth + 1);
            if (tag == "input_port" || tag == "output_port" || tag == "inout_port" || tag == "bidirectional_port" ||
                tag == "Parameter")
                return addPort(model, child, notes);
            addLine(model.notes, notes);
            addLine(model.notes, child.child_value());
            noteAttributes(model.notes, child, {});
            for (const pugi::xml_node metadata : child.children())
                noteAttributes(model.notes, metadata, {});
        });
        if (m_document.models.size() == compile::maxDeclarations)
            refuse(node, fmt::format("there are more node models than the limit of {}", compile::maxDeclarations));
        Model* earlier = findNamed(m_document.models, model.name);
        if (!earlier)
            return m_document.models.push_back(std::move(model));
        if (earlier->category != model.category || earlier->ports != model.ports)
            m_reading.diagnostics.warning(model.place, fmt::format("this model of {} replaces a different one at {}",
                                                                   quote(model.name), describe(earlier->place)));
        *earlier = std::move(model);
    }

    void addPort(Model& model, pugi::xml_node node, const std::string& remarks) {
        const std::string_view tag = node.name();
        PortModel port{node.attribute("name").value(), tag != "output_port", tag != "input_port" && tag != "Parameter",
                       node.attribute("type").value()};
        if (port.name.empty() || model.ports.size() == maxAttributes)
            return leaveOut(node);
        if (const std::string initial = node.attribute("default").value(); !initial.empty())
            port.initial = initial;
        addLine(port.notes, remarks);
        addLine(port.notes, node.child_value());
        noteAttributes(port.notes, node, {"name", "type", "default"});
        if (PortModel* same = findNamed(model.ports, port.name)) {
            same->in |= port.in;
            same->out |= port.out;
            addLine(same->notes, port.notes);
        } else {
            model.ports.push_back(std::move(port));
        }
    }

    static constexpr std::size_t maxAttributes = 1024;

    Reading& m_reading;
    Document& m_document;
    std::string m_path;
    pugi::xml_document m_xml;
    std::vector<std::ptrdiff_t> m_lineEnds;
    bool m_format3 = false;
};

} // namespace

const std::string* Element::find(std::string_view name) const {
    const Property* found = findNamed(attributes, name);
    return found ? &found->value : nullptr;
}

std::string Element::spelling() const {
    std::string text = "<" + tag;
    if (tag != type)
        text += fmt::format(" ID=\"{}\"", type);
    for (const Property& attribute : attributes)
        text += fmt::format(" {}=\"{}\"", attribute.name, attribute.value);
    return text + ">";
}

void addLine(std::string& text, std::string_view line) {
    line = trim(line);
    if (!text.empty() && !line.empty())
        text += '\n';
    text += line;
}

Document readDocument(const std::string& path, const std::string& bytes, Diagnostics& diagnostics) {
    std::error_code ignored;
    Reading reading{
        {.name = utf8Of(pathOf(path).stem()), .files = {path}}, diagnostics, {fs::canonical(pathOf(path), ignored)}};
    FileReader(reading, path).read(bytes);
    if (reading.document.trees.empty() && reading.document.models.empty())
        throw Refusal{{.file = path, .line = 1}, "there is nothing to import: no BehaviorTree, and no node model"};
    resolveCalls(reading.document, reading.mainTrees, diagnostics);
    return std::move(reading.document);
}

} // namespace nerve::btcpp
