// The inspector's pages that list, add, name and remove assessments and agent kinds.
#include "widgets/inspector/list_form.h"

namespace nerve::ui {
namespace {

template <class Entry>
void addList(Page& page, const char* section, std::vector<Entry> Project::*list, const QString& adding,
             const QString& numbered) {
    // An import can bring a thousand kinds, and fields for them all would make typing slow.
    constexpr std::size_t mostWithFields = 50;
    const std::vector<Entry>& entries = page.project().*list;
    const ListForm<Entry> form{page, entries, std::mem_fn(list), section, section, {section}};
    form.addButton(adding);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const bool hasFields = i + mostWithFields >= entries.size();
        if (hasFields)
            form.name(i, numbered.arg(i + 1));
        page.link(Page::tr("Open %1").arg(toQt(entries[i].name)), form.placeOf(entries[i].name));
        if (hasFields)
            form.removeButton(i);
    }
}

} // namespace

void describeAssessments(Page& page) {
    page.title(Page::tr("Assessments"),
               Page::tr("Each scores props or places, for the brains that keep it. Open one to fill it in."));
    addList(page, "assessment", &Project::assessments, Page::tr("Add an assessment"), Page::tr("Assessment %1"));
}

void describeKinds(Page& page) {
    page.title(Page::tr("Agent kinds"), Page::tr("A kind is a brain with starting facts and parameters."));
    addList(page, "kind", &Project::kinds, Page::tr("Add a kind"), Page::tr("Kind %1"));
}

} // namespace nerve::ui
