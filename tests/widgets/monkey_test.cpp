// Clicks, drags and types at random through the real window. NERVE_MONKEY=EXAMPLE,SEED,STEPS makes another walk, and
// prints each step. An even seed gives the example awkward names. The run goes on in its own thread, so the same seed
// may part ways after a while.
#include "core/base/file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "tests/widgets/markup_check.h"
#include "widgets/debugger/live_link.h"
#include "widgets/window/project_files.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QRandomGenerator>
#include <QScopeGuard>
#include <QSettings>
#include <QTest>
#include <QThread>
#include <QWindow>

namespace nerve::test {
namespace {

using namespace ui;

// Keeps the project's bytes at each place of the undo stack, and holds the document to them.
class EditLedger : public QObject {
public:
    explicit EditLedger(Document& document) : m_document(document), m_states{bytes()} {
        connect(&document, &Document::revisited, this, [this] { m_isRevisit = true; });
        connect(&document, &Document::changed, this, [this](const Change& change) {
            if (change.kind == Change::Kind::project)
                startOver();
        });
        connect(&document.undoStack(), &QUndoStack::indexChanged, this, &EditLedger::note);
    }

    int edits() const { return m_edits; }
    void noteQuestion() { m_wasAsked = true; }

    void checkCurrent() {
        QVERIFY2(bytes() == m_states.at(m_document.undoStack().index()), "The project is not what its history says.");
        m_wasModified = m_document.isModified();
        m_wasAsked = false;
        if (!m_wasModified && !m_document.path().isEmpty() && QFileInfo::exists(m_document.path()))
            QVERIFY2(bytesOf(m_document.path()).toStdString() == bytes(), "An edit counts as saved, and is not.");
    }

    void checkHistory() {
        QUndoStack& stack = m_document.undoStack();
        const int index = stack.index();
        while (stack.canUndo())
            stack.undo();
        while (stack.canRedo())
            stack.redo();
        stack.setIndex(index);
    }

    void checkSaving(const QString& path) {
        Document reopened;
        QCOMPARE(m_document.save(path), "");
        QCOMPARE(reopened.open(path), "");
        QVERIFY2(writeProject(reopened.project()) == bytes(), "The saved project reopens as another.");
    }

private:
    std::string bytes() const { return writeProject(m_document.project()); }

    void startOver() {
        m_states = {bytes()};
        QVERIFY2(!std::exchange(m_wasModified, false) || m_wasAsked, "Edits were dropped without a question.");
    }

    void note(int index) {
        if (std::exchange(m_isRevisit, false)) {
            m_wasModified = m_document.isModified();
            QVERIFY2(bytes() == m_states.at(index), qPrintable(m_document.undoStack().text(index)));
            return;
        }
        m_states.resize(index + 1);
        m_states.back() = bytes();
        m_edits += index > 0;
    }

    Document& m_document;
    std::vector<std::string> m_states;
    int m_edits = 0;
    bool m_isRevisit = false;
    bool m_wasModified = false;
    bool m_wasAsked = false;
};

// Its events go to the native windows, so Qt routes them as it does a user's: to popups, past modal dialogs, and to
// the widget that grabbed the mouse.
class Monkey : public QObject {
public:
    Monkey(MainWindow& window, EditLedger& ledger, quint32 seed, bool tells)
        : m_window(window), m_ledger(ledger), m_random(seed), m_tells(tells) {
        watchInnerLoops();
    }

    void step() {
        plan();
        finishMoves();
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        addKey(key, modifiers);
        finishMoves();
    }

    MarkupCheck markup;

private:
    int below(qsizetype count) { return m_random.bounded(static_cast<int>(count)); }
    bool oneIn(int count) { return below(count) == 0; }
    template <class T>
    T anyOf(const QList<T>& list) {
        return list[below(list.size())];
    }

    void tell(const QString& text) const {
        if (m_tells)
            std::fprintf(stderr, "%s\n", qUtf8Printable(text));
    }

    void finishMoves() {
        while (!m_moves.empty())
            move();
    }

    void move() {
        const auto next = std::move(m_moves.front());
        m_moves.pop_front();
        const int outer = std::exchange(m_loopLevel, thread()->loopLevel());
        next();
        QTest::qWait(0);
        m_loopLevel = outer;
    }

    // A move that opens a dialog does not return until that closes, so the walk goes on from a timer.
    void watchInnerLoops() {
        QTimer::singleShot(1, this, [this] {
            watchInnerLoops();
            if (thread()->loopLevel() <= m_loopLevel)
                return;
            if (m_moves.empty())
                plan();
            if (!m_moves.empty())
                move();
        });
    }

    QWidget& surface() {
        QWidget* top = QApplication::activePopupWidget();
        top = top ? top : QApplication::activeModalWidget();
        return top ? *top : m_window;
    }

    void plan() {
        QWidget& top = surface();
        if (top.objectName() == "unsavedBox")
            m_ledger.noteQuestion();
        if (auto* files = qobject_cast<QFileDialog*>(&top))
            return answer(*files);
        if (auto* menu = qobject_cast<QMenu*>(&top); menu && !oneIn(10))
            return chooseFrom(*menu);
        if (&top != &m_window && oneIn(3))
            return addKey(oneIn(3) ? Qt::Key_Escape : Qt::Key_Return);
        const QWidget* focus = QApplication::focusWidget();
        if (focus && focus->testAttribute(Qt::WA_InputMethodEnabled) && oneIn(2))
            return type();
        const int choice = below(100);
        if (choice < 38)
            click(Qt::LeftButton);
        else if (choice < 44)
            doubleClick();
        else if (choice < 50)
            click(Qt::RightButton);
        else if (choice < 64)
            drag();
        else if (choice < 67)
            scroll();
        else if (choice < 70)
            hover();
        else if (choice < 76)
            chooseFrom(*m_window.menuBar());
        else if (choice < 86)
            pressShortcut();
        else
            pressAnyKey();
    }

    // Nothing random ever reaches a file dialog, which could lead anywhere.
    void answer(QFileDialog& dialog) {
        const QDir folder = QDir::current();
        const QStringList files = folder.entryList(QDir::Files);
        const QString name = dialog.fileMode() == QFileDialog::Directory      ? QString()
                             : dialog.acceptMode() == QFileDialog::AcceptSave ? QString("file %1").arg(below(3))
                                                                              : anyOf(files);
        m_moves.emplace_back([this, alive = QPointer(&dialog), name, path = folder.filePath(name)] {
            if (!alive || !alive->isVisible())
                return;
            tell("answer " + alive->windowTitle() + " with " + name);
            alive->findChild<QAbstractItemView*>("listView")->clearSelection();
            alive->findChild<QLineEdit*>("fileNameEdit")->setText(path);
            name.isEmpty() ? alive->reject() : static_cast<QDialog&>(*alive).accept();
        });
    }

    struct Spot {
        QPointer<QWidget> widget;
        QPoint at;
    };

    Spot spotIn(QWidget& widget) {
        const QRect area = widget.visibleRegion().boundingRect();
        QPoint at(area.left() + below(std::max(1, area.width())), area.top() + below(std::max(1, area.height())));
        if (auto* canvas = qobject_cast<GraphCanvas*>(widget.parentWidget()); canvas && !oneIn(4)) {
            if (const auto& boxes = canvas->graphScene().geometry().boxes; !boxes.empty()) {
                const NodeBox& box = boxes[below(std::ssize(boxes))];
                const QPoint onNode = canvas->mapFromScene(oneIn(4) ? box.outPort() : box.rect.center());
                at = area.contains(onNode) ? onNode : at;
            }
        }
        return {&widget, at};
    }

    // By area, which favours the canvas and the map, or by widget, which favours the small ones.
    Spot anySpot() {
        QWidget& top = surface();
        QList<QWidget*> widgets{&top};
        if (oneIn(2)) {
            QWidget* under = top.childAt(below(top.width()), below(top.height()));
            return spotIn(under ? *under : top);
        }
        for (QWidget* widget : top.findChildren<QWidget*>())
            if (widget->isVisible() && widget->isEnabled() && !widget->visibleRegion().isEmpty() &&
                !widget->childAt(widget->rect().center()) && !qobject_cast<QLabel*>(widget))
                widgets << widget;
        return spotIn(*anyOf(widgets));
    }

    void addMouse(QTest::MouseAction action, const Spot& spot, Qt::MouseButton button,
                  Qt::KeyboardModifiers modifiers = {}) {
        QWidget* top = spot.widget->window();
        const QPoint at = spot.widget->mapTo(top, spot.at);
        const QObject* named = spot.widget;
        while (named->objectName().isEmpty() || named->objectName().startsWith("qt_"))
            if (!(named = named->parent()))
                break;
        const QString words =
            QString("mouse %1, button %2, at %3,%4 on ").arg(action).arg(button).arg(at.x()).arg(at.y()) +
            (named ? named->objectName() : spot.widget->metaObject()->className());
        m_moves.emplace_back([=, this, window = QPointer(top->windowHandle())] {
            tell(words);
            if (window && window->isVisible())
                QTest::mouseEvent(action, window, button, modifiers, at);
            else if (action == QTest::MouseRelease)
                QTest::mouseRelease(m_window.windowHandle(), button, modifiers, QPoint(1, 1));
        });
    }

    void addKey(Qt::Key key, Qt::KeyboardModifiers modifiers = {}, const QString& text = {}) {
        m_moves.emplace_back([=, this] {
            QWidget& top = surface();
            if (qobject_cast<QFileDialog*>(&top))
                return;
            tell("key " + (text.isEmpty() ? QKeySequence(QKeyCombination(modifiers, key)).toString() : text));
            // Without a window manager, nothing gives the focus back after a dialog.
            if (!QApplication::activePopupWidget() && !top.isActiveWindow()) {
                top.activateWindow();
                QTest::qWait(1);
            }
            for (const bool isDown : {true, false})
                QTest::simulateEvent(surface().windowHandle(), isDown, key, modifiers, text, false);
        });
    }

    Qt::KeyboardModifiers anyModifiers() {
        return oneIn(6) ? anyOf<Qt::KeyboardModifiers>({Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier})
                        : Qt::NoModifier;
    }

    void clickAt(const Spot& spot, Qt::MouseButton button, Qt::KeyboardModifiers modifiers = {}) {
        addMouse(QTest::MouseMove, spot, Qt::NoButton);
        addMouse(QTest::MousePress, spot, button, modifiers);
        addMouse(QTest::MouseRelease, spot, button, modifiers);
    }

    void click(Qt::MouseButton button) {
        const Spot spot = anySpot();
        clickAt(spot, button, anyModifiers());
    }

    void doubleClick() { addMouse(QTest::MouseDClick, anySpot(), Qt::LeftButton); }

    void drag() {
        const Spot from = anySpot();
        const Qt::KeyboardModifiers modifiers = anyModifiers();
        const Qt::MouseButton button =
            oneIn(8) ? anyOf<Qt::MouseButton>({Qt::MiddleButton, Qt::RightButton}) : Qt::LeftButton;
        addMouse(QTest::MousePress, from, button, modifiers);
        addMouse(QTest::MouseMove, spotIn(*from.widget), Qt::NoButton);
        // The other hand may undo or delete what is being dragged.
        if (oneIn(4))
            oneIn(2) ? pressShortcut() : addKey(anyOf<Qt::Key>({Qt::Key_Delete, Qt::Key_Escape}));
        else if (oneIn(8))
            addKey(Qt::Key_Z, Qt::ControlModifier);
        const Spot to = oneIn(5) ? anySpot() : spotIn(*from.widget);
        addMouse(QTest::MouseMove, to, Qt::NoButton);
        addMouse(QTest::MouseRelease, to, button, modifiers);
    }

    void scroll() {
        const Spot spot = anySpot();
        const QPoint turn(0, 120 * (below(7) - 3));
        m_moves.emplace_back([this, spot, turn, modifiers = anyModifiers()] {
            tell("scroll");
            if (!spot.widget)
                return;
            QWheelEvent event(spot.at, spot.widget->mapToGlobal(spot.at), {}, turn, {}, modifiers, Qt::NoScrollPhase,
                              false);
            QApplication::sendEvent(spot.widget, &event);
        });
    }

    void hover() {
        m_moves.emplace_back([this, spot = anySpot()] {
            tell("hover");
            if (spot.widget)
                markup.hoverAt(*spot.widget, spot.at);
        });
    }

    template <class Menu>
    void chooseFrom(Menu& menu) {
        QList<QAction*> actions = menu.actions();
        actions.removeIf([](const QAction* action) { return !action->isEnabled() || action->isSeparator(); });
        if (actions.isEmpty())
            return addKey(Qt::Key_Escape);
        QAction* action = anyOf(actions);
        tell("choose " + action->text());
        clickAt({&menu, menu.actionGeometry(action).center()}, Qt::LeftButton);
    }

    void pressShortcut() {
        QList<QKeySequence> keys;
        for (const QAction* action : m_window.findChildren<QAction*>())
            if (action->isEnabled() && !action->shortcut().isEmpty())
                keys << action->shortcut();
        const QKeyCombination chosen = anyOf(keys)[0];
        addKey(chosen.key(), chosen.keyboardModifiers());
    }

    void pressAnyKey() {
        const auto key = anyOf<Qt::Key>({Qt::Key_Up, Qt::Key_Down, Qt::Key_Left, Qt::Key_Right, Qt::Key_Return,
                                         Qt::Key_Tab, Qt::Key_Delete, Qt::Key_Backspace, Qt::Key_Escape, Qt::Key_Space,
                                         Qt::Key_Home, Qt::Key_End, Qt::Key_PageDown, Qt::Key_F2, Qt::Key_Menu});
        addKey(key, anyModifiers());
    }

    void type() {
        const auto text = anyOf<QString>({"0",    "1",  "2",    "7",           "0.5",  "-3",     "1e308", "1,5",
                                          "true", "a",  "se",   "health",      "main", "x < 2",  " + 1",  "(",
                                          "\"'&", "*/", "=1+1", "Волк 狼 ذئب", "🐺",    usersTag, usersTag});
        if (oneIn(2))
            addKey(Qt::Key_A, Qt::ControlModifier);
        // Some go in whole, as from an input method.
        if (text.size() > 6 || text.front().isSurrogate())
            addKey(Qt::Key_unknown, {}, text);
        else
            for (const QChar character : text)
                addKey(static_cast<Qt::Key>(character.toUpper().unicode()), {}, character);
        if (!oneIn(3))
            addKey(oneIn(3) ? Qt::Key_Tab : Qt::Key_Return);
    }

    MainWindow& m_window;
    EditLedger& m_ledger;
    QRandomGenerator m_random;
    bool m_tells;
    std::deque<std::function<void()>> m_moves;
    int m_loopLevel = thread()->loopLevel();
};

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT
private slots:
    void aRandomWalkThroughTheWindowLosesNoEdit_data() {
        QTest::addColumn<QString>("example");
        QTest::addColumn<int>("seed");
        QTest::addColumn<int>("steps");
        if (const QStringList asked = qEnvironmentVariable("NERVE_MONKEY").split(','); asked.size() == 3) {
            QTest::newRow("as asked") << asked[0] << asked[1].toInt() << asked[2].toInt();
            return;
        }
        QTest::newRow("ambush") << "ambush" << 1 << 300;
        QTest::newRow("weapons") << "weapons" << 2 << 300;
    }

    void aRandomWalkThroughTheWindowLosesNoEdit() {
        QFETCH(QString, example);
        QFETCH(int, seed);
        QFETCH(int, steps);
        const QTemporaryDir folder;
        const auto leave = qScopeGuard([before = QDir::currentPath()] {
            QDir::setCurrent(before);
            QSettings().clear();
        });
        QVERIFY(QDir::setCurrent(folder.path()));
        QSettings().clear();
        QApplication::clipboard()->clear();
        const QString original = folder.filePath("original.nerve.json");
        const QString bundled = NERVE_SOURCE_DIR "/resources/examples/" + example + ".nerve.json";
        const std::string bytes =
            seed % 2 == 0 ? writeProject(awkwardExample(example.toStdString())) : bytesOf(bundled).toStdString();
        QVERIFY(writeFile(original.toStdString(), bytes).empty());

        MainWindow window;
        window.start(original, folder.filePath("recovery"));
        window.showNormal();
        window.resize(1440, 900);
        QVERIFY(QTest::qWaitForWindowActive(&window));
        for (const char* name : {"quit", "listen"})
            window.findChild<QAction*>(name)->setEnabled(false);
        Document& document = window.workspace().document();
        Playhead& playhead = window.workspace().playhead();
        EditLedger ledger(document);
        Monkey monkey(window, ledger, seed, qEnvironmentVariableIsSet("NERVE_MONKEY"));

        int editsWhileRunning = 0;
        for (int step = 1; step <= steps && !QTest::currentTestFailed(); ++step) {
            // Left alone, it would spend its time in a project that it has broken or emptied.
            if (step % 20 == 1) {
                while (playhead.state() == Playhead::State::blocked && document.undoStack().canUndo())
                    document.undoStack().undo();
                if (playhead.state() == Playhead::State::blocked) {
                    ledger.noteQuestion();
                    const QString fresh = folder.filePath(QString("step %1.nerve.json").arg(step));
                    QVERIFY(writeFile(fresh.toStdString(), bytes).empty());
                    QCOMPARE(document.open(fresh), "");
                    QCOMPARE(document.problems().errorText(), "");
                }
            }
            if (step % 5 == 1 && !playhead.isMoving())
                monkey.press(Qt::Key_F5);
            const int editsBefore = ledger.edits();
            const bool wasRunning = playhead.isMoving();
            monkey.step();
            editsWhileRunning += wasRunning && ledger.edits() > editsBefore;
            ledger.checkCurrent();
            if (step % 20 == 0)
                monkey.markup.readAll();
            if (step % 100 == 0) {
                ledger.checkHistory();
                ledger.checkSaving(folder.filePath("checked.nerve.json"));
                ledger.checkCurrent();
            }
        }
        qInfo("%d edits, in %d steps while the run was playing", ledger.edits(), editsWhileRunning);
        QCOMPARE(QStringList(monkey.markup.faults.values()).join('\n'), "");
        QVERIFY(ledger.edits() > 0);
        QVERIFY(!window.link().isListening());
    }
};

NERVE_TEST(MonkeyTest)

} // namespace nerve::test

#include "monkey_test.moc"
