#include "widgets/document/node_words.h"

#include "core/nodes/descriptor.h"
#include "widgets/document/graph_structure.h"

#include <functional>

namespace nerve::ui {
namespace {

struct Word {
    std::size_t begin;
    std::string text;
    bool canBeVariable;
};

bool isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

// The lexer will not do: assignments are no expressions, and a draft need not be either.
std::vector<Word> wordsOf(const std::string& text) {
    std::vector<Word> words;
    char quote = 0;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t begin = at;
        while (at < text.size() && (isLetter(text[at]) || (text[at] >= '0' && text[at] <= '9')))
            ++at;
        if (at == begin) {
            if (const char c = text[at++]; (c == '"' || c == '\'') && (quote == 0 || quote == c))
                quote = quote == 0 ? c : '\0';
        } else if (isLetter(text[begin])) {
            const bool isMember = begin > 0 && text[begin - 1] == '.';
            const bool isCalled = at < text.size() && text[at] == '(';
            words.push_back({begin, text.substr(begin, at - begin), quote == 0 && !isMember && !isCalled});
        }
    }
    return words;
}

bool holdsVariables(SettingKind kind) {
    return hasMembers(kind) || kind == SettingKind::expression || kind == SettingKind::rows ||
           kind == SettingKind::assignments || kind == SettingKind::question || kind == SettingKind::variable;
}

// The value with each of its texts changed.
Json mapTexts(const Json& value, const std::function<std::string(std::string)>& change) {
    if (value.isText())
        return change(value.asText());
    Json changed = value;
    for (Json& item : changed.items())
        item = mapTexts(item, change);
    return changed;
}

template <class Visit>
void forEachVariableSetting(const Node& node, const Visit& visit) {
    if (const NodeDescriptor* type = findDescriptor(node.type))
        for (const Setting& setting : type->settings)
            if (const Json* value = node.settings.find(setting.name); value && holdsVariables(setting.kind))
                visit(setting.name, *value);
}

} // namespace

void addMeantWords(const Json& value, std::set<std::string>& words) {
    static const std::set<std::string> meaningless{"help", "label", "id", "children", "root", "format"};
    if (value.isText()) {
        words.insert(value.asText());
        for (Word& word : wordsOf(value.asText()))
            words.insert(std::move(word.text));
    }
    const bool isNode = value.find("id") != nullptr;
    for (std::size_t i = 0; i < value.size(); ++i)
        if (!value.isObject() || !(meaningless.contains(value.keys()[i]) || (isNode && value.keys()[i] == "type")))
            addMeantWords(value.items()[i], words);
}

void addVariableWords(const Node& node, std::set<std::string>& words) {
    forEachVariableSetting(node, [&](std::string_view, const Json& value) {
        mapTexts(value, [&](std::string text) {
            for (Word& word : wordsOf(text))
                if (word.canBeVariable)
                    words.insert(std::move(word.text));
            return text;
        });
    });
}

void replaceVariableWords(Node& node, const std::map<std::string, std::string>& replacements) {
    const auto replace = [&](std::string text) {
        const std::vector<Word> words = wordsOf(text);
        for (auto word = words.rbegin(); word != words.rend(); ++word)
            if (const auto found = replacements.find(word->text); word->canBeVariable && found != replacements.end())
                text.replace(word->begin, word->text.size(), found->second);
        return text;
    };
    forEachVariableSetting(
        node, [&](std::string_view name, const Json& value) { node.settings.set(name, mapTexts(value, replace)); });
}

} // namespace nerve::ui
