#include "widgets/graph/node_palette.h"

#include "widgets/graph/graph_canvas.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>

namespace nerve::ui {
namespace {

class TypeList : public QListWidget {
protected:
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override {
        auto* mime = new QMimeData;
        if (!items.isEmpty())
            mime->setData(nodeTypeMime, items.front()->data(Qt::UserRole).toString().toUtf8());
        return mime;
    }
};

// Lower is better; a title that starts with the words beats one that holds them, which beats a mention in the help.
std::optional<int> rank(const NodeDescriptor& type, const QString& words) {
    if (toQt(type.title).startsWith(words, Qt::CaseInsensitive))
        return 0;
    if (toQt(type.title).contains(words, Qt::CaseInsensitive) || toQt(type.name).contains(words, Qt::CaseInsensitive))
        return 1;
    return toQt(type.help).contains(words, Qt::CaseInsensitive) ? std::optional(2) : std::nullopt;
}

} // namespace

NodePalette::NodePalette()
    : m_search(new QLineEdit), m_list(new TypeList),
      m_noMatch(plainLabel(tr("No node matches. Try a shorter word."), "muted")) {
    nameWidget(*this, "palette", tr("Node palette"));
    setWindowTitle(tr("Nodes"));
    nameWidget(*m_search, "paletteSearch", tr("Search nodes"));
    nameWidget(*m_list, "paletteList", tr("Node types"));
    m_search->setPlaceholderText(tr("Search (Tab)"));
    m_search->setFont(textFont(12));
    m_list->setDragDropMode(QAbstractItemView::DragOnly);
    m_list->setIconSize({16, 16});
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setMinimumHeight(48);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 8, 8, 2);
    column->addWidget(m_search);
    column->addWidget(m_noMatch);
    column->addWidget(m_list, 1);

    m_search->installEventFilter(this);
    m_list->installEventFilter(this);
    connect(m_search, &QLineEdit::textChanged, this, &NodePalette::filter);
    connect(m_list, &QListWidget::itemDoubleClicked, this, &NodePalette::chooseCurrent);
    filter();
}

void NodePalette::focusSearch() {
    m_search->setFocus();
    m_search->selectAll();
}

bool NodePalette::eventFilter(QObject* watched, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        chooseCurrent();
        m_search->clear();
        return true;
    }
    if (watched == m_search && (key == Qt::Key_Up || key == Qt::Key_Down))
        return QApplication::sendEvent(m_list, event);
    return false;
}

void NodePalette::filter() {
    const QString words = m_search->text().trimmed();
    m_list->clear();
    for (int wanted = 0; wanted <= 2; ++wanted) {
        for (const NodeDescriptor& type : nodeDescriptors()) {
            if (rank(type, words) != wanted)
                continue;
            auto* item = new QListWidgetItem(nodeIcon(type), toQt(type.title), m_list);
            item->setSizeHint({0, 21});
            item->setData(Qt::UserRole, toQt(type.name));
            item->setToolTip(plainToolTip(toQt(type.help)));
        }
    }
    m_noMatch->setVisible(m_list->count() == 0);
    if (!words.isEmpty())
        m_list->setCurrentRow(0);
}

void NodePalette::chooseCurrent() {
    if (const QListWidgetItem* item = m_list->currentItem())
        emit chosen(*findDescriptor(item->data(Qt::UserRole).toString().toStdString()));
}

} // namespace nerve::ui
