// What the outline lists, as plain values.
#pragma once

#include "core/base/diagnostic.h"

#include <QString>

namespace nerve::ui {

class Document;

struct OutlineEntry {
    int depth = 0;
    QString text;
    QString aside; // a kind or a value, in the second column
    Place place;
    int index = -1; // in the project's list of that section; none for a group, and for what a preset brings
    bool isGroup = false;
    bool startsOpen = true;
    bool hasError = false; // a group has that of any entry below it
};

// Of the entry that stands for the tests of all scenarios. It has no page in the inspector.
inline constexpr const char* testsSection = "scenario tests";

struct TestTally {
    int passed = 0;
    int all = 0; // none before they have run
};

// Each entry comes after its parent.
std::vector<OutlineEntry> outlineOf(const Document& document, TestTally tally = {});

} // namespace nerve::ui
