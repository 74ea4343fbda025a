#include "widgets/utility/reasoner_preview.h"

#include "widgets/theme/plain_text.h"

namespace nerve::ui {

ReasonerPreview::ReasonerPreview(Workspace&) {
    nameWidget(*this, "preview", tr("Preview"));
    setWindowTitle(tr("Preview"));
}

} // namespace nerve::ui
