#include "widgets/search/search_panel.h"

#include "widgets/theme/plain_text.h"

namespace nerve::ui {

SearchPanel::SearchPanel(Workspace&) {
    nameWidget(*this, "search", tr("Search"));
    setWindowTitle(tr("Search"));
}

} // namespace nerve::ui
