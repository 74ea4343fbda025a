#include "widgets/graph/node_palette.h"

#include "widgets/graph/graph_canvas.h"
#include "widgets/graph/picker.h"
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

constexpr int categoryRole = Qt::UserRole + 1; // only a group's heading has it

class TypeList : public QListWidget {
protected:
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override {
        auto* mime = new QMimeData;
        if (!items.isEmpty())
            mime->setData(nodeTypeMime, items.front()->data(Qt::UserRole).toString().toUtf8());
        return mime;
    }
};

} // namespace

NodePalette::NodePalette()
    : m_search(new QLineEdit), m_list(new TypeList),
      m_noMatch(plainLabel(tr("No node matches. Try a shorter word."), "muted")) {
    nameWidget(*this, "palette", tr("Node palette"));
    setWindowTitle(tr("Nodes"));
    nameWidget(*m_search, "paletteSearch", tr("Search nodes"));
    nameWidget(*m_list, "paletteList", tr("Node types"));
    m_search->setPlaceholderText(tr("Search"));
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
    connect(m_list, &QListWidget::itemClicked, this,
            [this](QListWidgetItem* item) { foldOrUnfold(m_list->row(item)); });
    connect(&Theme::instance(), &Theme::changed, this, &NodePalette::filter);
    filter();
}

bool NodePalette::eventFilter(QObject* watched, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        foldOrUnfold(m_list->currentRow());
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
    if (words.isEmpty())
        addGroups();
    for (int wanted = 0; wanted <= worstRank && !words.isEmpty(); ++wanted)
        for (const NodeDescriptor& type : nodeDescriptors())
            if (matchRank(words, toQt(type.title), toQt(type.name), toQt(type.help)) == wanted)
                addType(type);
    m_noMatch->setVisible(m_list->count() == 0);
    if (!words.isEmpty())
        m_list->setCurrentRow(0);
}

void NodePalette::addType(const NodeDescriptor& type) {
    auto* item = new QListWidgetItem(nodeIcon(type), toQt(type.title), m_list);
    item->setSizeHint({0, 21});
    item->setData(Qt::UserRole, toQt(type.name));
    item->setToolTip(plainToolTip(toQt(type.help)));
}

void NodePalette::addGroups() {
    // The short groups that every tree needs come first, so that they show without scrolling.
    const std::pair<Category, QString> groups[] = {
        {Category::condition, tr("Conditions")}, {Category::action, tr("Actions")},
        {Category::composite, tr("Composites")}, {Category::decorator, tr("Decorators")},
        {Category::graph, tr("Graphs")},         {Category::utility, tr("Utility")},
        {Category::state, tr("State machines")}, {Category::job, tr("Jobs")},
        {Category::director, tr("Director")}};
    for (const auto& group : groups) {
        const bool isFolded = m_folded.count(group.first) > 0;
        auto* heading = new QListWidgetItem(icon(isFolded ? "closed" : "open"), group.second, m_list);
        heading->setFlags(Qt::ItemIsEnabled);
        heading->setFont(textFont(12, QFont::DemiBold));
        heading->setForeground(colours().muted);
        heading->setSizeHint({0, 23});
        heading->setData(categoryRole, static_cast<int>(group.first));
        for (const NodeDescriptor& type : nodeDescriptors()) {
            if (type.category != group.first)
                continue;
            addType(type);
            m_list->setRowHidden(m_list->count() - 1, isFolded);
        }
    }
}

void NodePalette::foldOrUnfold(int row) {
    QListWidgetItem* heading = m_list->item(row);
    if (!heading || !heading->data(categoryRole).isValid())
        return;
    const auto category = static_cast<Category>(heading->data(categoryRole).toInt());
    const bool folds = m_folded.erase(category) == 0;
    if (folds)
        m_folded.insert(category);
    heading->setIcon(icon(folds ? "closed" : "open"));
    for (++row; row < m_list->count() && !m_list->item(row)->data(categoryRole).isValid(); ++row)
        m_list->setRowHidden(row, folds);
}

void NodePalette::chooseCurrent() {
    if (const QListWidgetItem* item = m_list->currentItem())
        if (const NodeDescriptor* type = findDescriptor(item->data(Qt::UserRole).toString().toStdString()))
            emit chosen(*type);
}

} // namespace nerve::ui
