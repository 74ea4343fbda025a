#include "widgets/sheet/assessment_sheet.h"

#include "widgets/theme/plain_text.h"

namespace nerve::ui {

AssessmentSheet::AssessmentSheet(Workspace&) {
    nameWidget(*this, "sheet", tr("Assessment"));
    setWindowTitle(tr("Assessment"));
}

} // namespace nerve::ui
