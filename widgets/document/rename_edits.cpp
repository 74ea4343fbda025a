#include "widgets/document/rename_edits.h"

#include "core/includes/glossary.h"
#include "core/includes/origins.h"
#include "core/refactor/rename.h"
#include "core/refactor/usages.h"
#include "widgets/document/document.h"
#include "widgets/theme/plain_text.h"

namespace nerve::ui {

Renaming renameEverywhere(const Document& document, const Place& place, const std::string& newName) {
    const Referent referent = refactor::referentOf(place);
    const bool isJoined = !document.files().empty();
    refactor::Renamed renamed = isJoined ? refactor::rename(document.files(), referent, newName)
                                         : refactor::rename(asOnlyFile(document.project()), referent, newName);
    Renaming result{{Document::tr("rename %1 to %2").arg(toQt(referent.name()), toQt(renamed.referent.name())),
                     {Change::Kind::reloaded}},
                    toQt(renamed.refusal),
                    renamed.referent.place()};
    if (!result.refusal.isEmpty())
        result.refusal = result.refusal.first(1).toUpper() + result.refusal.sliced(1) + '.';
    if (renamed.files.empty())
        return result;
    if (isJoined)
        result.command.replace(
            [](Project & project) -> auto& { return project.origins; },
            std::make_shared<const Origins>(Origins{.rewritten = std::move(renamed.files)}));
    else
        result.command.replace(
            [](Project & project) -> auto& { return project; }, std::move(renamed.files.at(0)));
    return result;
}

} // namespace nerve::ui
