// Opens, edits and pans large projects in the real window, off screen. Each step includes painting its result.
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "widgets/document/file_bytes.h"
#include "widgets/graph/graph_canvas.h"
#include "widgets/graph/graph_scene.h"
#include "widgets/window/main_window.h"
#include "widgets/window/project_files.h"

#include <QApplication>
#include <QDir>
#include <QElapsedTimer>
#include <QKeyEvent>
#include <QProcess>
#include <QSettings>
#include <QSlider>
#include <QStandardPaths>
#include <QTemporaryDir>

#include <benchmark/benchmark.h>

namespace nerve::bench {
namespace {

constexpr int nodesOfABranch = 10;

// Ten nodes, every tenth time a reasoner. No two branches have the same expressions.
std::string addBranch(Graph& graph, int number) {
    const std::string n = std::to_string(number);
    const auto add = [&](const std::string& name, const char* type, const Json& settings,
                         std::vector<std::string> children = {}) {
        for (std::string& child : children)
            child += n;
        graph.nodes.push_back({name + n, type, "", std::move(children), "", settings});
    };
    const Json wait = Json().set("action", "wait");
    const Json warn = Json().set("action", "warn").set("arguments", Json().set("radius", n));
    if (number % 10 == 9) {
        add("top", "reasoner", {}, {"alarm", "rest"});
        add("alarm", "choice", {}, {"hurt", "slow", "keep", "warn"});
        add("hurt", "curve", Json().set("input", "health").set("high", n).set("shape", "logistic"));
        add("slow", "range", Json().set("input", "speed").set("high", n));
        add("keep", "inertia", Json().set("bonus", "0.1"));
        add("warn", "action", warn);
        add("rest", "choice", {}, {"base", "fit", "wait"});
        add("base", "tuning", Json().set("value", "0.3"));
        add("fit", "consideration", Json().set("multiplier", "health / " + n));
    } else {
        add("top", "sequence", {}, {"hurt", "seldom", "either"});
        add("hurt", "condition", Json().set("test", "health < " + n));
        add("seldom", "cooldown", Json().set("duration", "5"), {"warn"});
        add("warn", "action", warn);
        add("either", "selector", {}, {"both", "wait"});
        add("both", "sequence", {}, {"near", "pause"});
        add("near", "condition", Json().set("test", "any(hostiles where distance < " + n + ")"));
        add("pause", "inverter", {}, {"fail"});
        add("fail", "fail", {});
    }
    add("wait", "action", wait);
    return "top" + n;
}

// Selectors of up to five children, level by level.
void join(Graph& graph, std::vector<std::string> tops) {
    while (tops.size() > 1) {
        std::vector<std::string> above;
        for (std::size_t i = 0; i < tops.size(); ++i) {
            if (i % 5 == 0)
                graph.nodes.push_back({above.emplace_back("group" + std::to_string(graph.nodes.size())), "selector"});
            graph.nodes.back().children.push_back(tops[i]);
        }
        tops = std::move(above);
    }
    graph.root = tops.front();
}

// The first example, with at least so many nodes more: all in its main graph, or in subtrees of 50.
Project largeProject(int nodes, bool isSplit) {
    Project project = *ui::readProjectFile(ui::firstExample).read;
    Graph main{"main"};
    std::vector<std::string> tops;
    for (int branch = 0; branch < nodes / nodesOfABranch;) {
        if (!isSplit) {
            tops.push_back(addBranch(main, branch++));
            continue;
        }
        Graph part{"part" + std::to_string(branch)};
        std::vector<std::string> branches;
        while (branches.size() < 5)
            branches.push_back(addBranch(part, branch++));
        join(part, branches);
        main.nodes.push_back({tops.emplace_back(part.name), "subtree", "", {}, "", Json().set("graph", part.name)});
        project.graphs.push_back(std::move(part));
    }
    join(main, tops);
    *findNamed(project.graphs, "main") = std::move(main);
    return project;
}

// Lets layouts, timers that are due and painting happen.
void finishFrame() {
    for (int round = 0; round < 2; ++round)
        QApplication::processEvents();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

class Editor {
public:
    Editor(int nodes, bool isSplit, bool includes = false) : m_path(m_folder.filePath("large.nerve.json")) {
        Project project = largeProject(nodes, isSplit);
        if (includes) {
            project.includes.push_back({"library.nerve.json"});
            ui::writeWhole(m_folder.filePath("library.nerve.json"),
                           writeProject({.parameters = {{.name = "spare", .value = 1}}}));
        }
        ui::writeWhole(m_path, writeProject(project));
        m_window.resize(1600, 960);
        m_window.show();
        finishFrame();
        m_isSound = open() && !document().problems().hasErrors();
        if (isSplit)
            m_window.workspace().selection().select({"graph", "part0"});
    }

    bool isSound() const { return m_isSound; }
    ui::Document& document() { return m_window.workspace().document(); }
    ui::GraphCanvas& canvas() { return *m_window.findChild<ui::GraphCanvas*>(); }

    bool open() {
        const bool opened = m_window.files().open(m_path);
        finishFrame();
        return opened;
    }

    void select(const std::string& id, const std::string& field = {}) {
        ui::Selection& selection = m_window.workspace().selection();
        canvas().setFocus();
        selection.select(ui::nodePlace(selection.graph(), id).at(field));
        finishFrame();
    }

    void focusSlider() {
        if (qobject_cast<QSlider*>(m_window.focusWidget()))
            return;
        m_window.workspace().selection().select({});
        finishFrame();
        m_window.findChild<QWidget*>("inspector")->findChild<QSlider*>()->setFocus();
    }

    void press(int key, const QString& text = {}, Qt::KeyboardModifiers modifiers = {}) {
        QKeyEvent event(QEvent::KeyPress, key, modifiers, text);
        QApplication::sendEvent(m_window.focusWidget(), &event);
        finishFrame();
    }

    void trigger(const char* action) {
        m_window.findChild<QAction*>(action)->trigger();
        finishFrame();
    }

private:
    QTemporaryDir m_folder;
    QString m_path;
    ui::MainWindow m_window;
    bool m_isSound = false;
};

void open(benchmark::State& state) {
    Editor editor(static_cast<int>(state.range(0)), state.range(1) != 0);
    bool opened = editor.isSound();
    while (state.KeepRunning())
        opened = editor.open() && opened;
    if (!opened)
        state.SkipWithError("the project does not open without errors");
}

// `step` makes one edit, and is told whether to take the last one back.
void edit(benchmark::State& state, const std::string& field, const std::function<void(Editor&, bool)>& step,
          bool includes = false) {
    Editor editor(static_cast<int>(state.range(0)), state.range(1) != 0, includes);
    editor.select("hurt2", field);
    if (!field.empty())
        editor.press(Qt::Key_End);
    bool goesBack = false;
    bool edited = editor.isSound();
    while (state.KeepRunning()) {
        const int revision = editor.document().revision();
        step(editor, std::exchange(goesBack, !goesBack));
        edited = edited && editor.document().revision() > revision;
    }
    if (!edited)
        state.SkipWithError("a step changed nothing");
}

void typeOneKey(Editor& editor, bool back) {
    back ? editor.press(Qt::Key_Backspace) : editor.press(Qt::Key_1, QStringLiteral("1"));
}

void type(benchmark::State& state) {
    edit(state, "test", typeOneKey);
}

void typeWithInclude(benchmark::State& state) {
    edit(state, "test", typeOneKey, true);
}

void reorder(benchmark::State& state) {
    edit(state, {}, [](Editor& editor, bool back) { editor.trigger(back ? "runEarlier" : "runLater"); });
}

void duplicateAndDelete(benchmark::State& state) {
    edit(state, {}, [&state](Editor& editor, bool back) {
        editor.trigger(back ? "deleteNode" : "duplicateNodes");
        state.PauseTiming();
        if (back)
            editor.press(Qt::Key_Right);
        state.ResumeTiming();
    });
}

void move(benchmark::State& state) {
    edit(state, {},
         [](Editor& editor, bool back) { editor.press(back ? Qt::Key_Left : Qt::Key_Right, {}, Qt::ControlModifier); });
}

void switchOffAndUndo(benchmark::State& state) {
    edit(state, {}, [](Editor& editor, bool back) { editor.trigger(back ? "undo" : "switchOff"); });
}

// The first parameter's slider, on the project's page.
void tune(benchmark::State& state) {
    edit(state, {}, [](Editor& editor, bool back) {
        editor.focusSlider();
        editor.press(back ? Qt::Key_PageDown : Qt::Key_PageUp);
    });
}

// A drag with the middle button, 24 pixels a frame, up and down the densest column. `zoom` is in thousandths, and 0
// shows the whole graph. With `anew` nothing of the last frame can be used, as while zooming.
void frame(benchmark::State& state, bool anew) {
    Editor editor(static_cast<int>(state.range(0)), false);
    ui::GraphCanvas& canvas = editor.canvas();
    editor.trigger("design");
    canvas.fit();
    if (state.range(1) > 0) {
        canvas.zoomBy(static_cast<double>(state.range(1)) / 1000 / canvas.zoom());
        canvas.centreOn(canvas.graphScene().geometry().find("either25")->rect.center());
    }
    finishFrame();
    QPointF pointer(300, 300);
    const auto send = [&](QEvent::Type type, Qt::MouseButton button) {
        QMouseEvent event(type, pointer, canvas.mapToGlobal(pointer), button, Qt::MiddleButton, {});
        QApplication::sendEvent(canvas.viewport(), &event);
    };
    send(QEvent::MouseButtonPress, Qt::MiddleButton);
    bool moved = editor.isSound();
    for (int step = 0; state.KeepRunning(); ++step) {
        const QRectF before = canvas.shownArea();
        pointer += QPointF(6, 24) * ((step + 5) / 10 % 2 == 0 ? 1 : -1);
        send(QEvent::MouseMove, Qt::NoButton);
        if (anew)
            canvas.zoomBy(step % 2 == 0 ? 1.01 : 1 / 1.01);
        finishFrame();
        moved = moved && canvas.shownArea() != before;
    }
    if (!moved)
        state.SkipWithError("the view did not move");
}

void pan(benchmark::State& state) {
    frame(state, false);
}

void zoom(benchmark::State& state) {
    frame(state, true);
}

void ofProjects(benchmark::internal::Benchmark* benchmark) {
    benchmark->ArgNames({"nodes", "split"})->ArgsProduct({{500, 5000}, {0, 1}})->Unit(benchmark::kMillisecond);
}

void ofZooms(benchmark::internal::Benchmark* benchmark) {
    benchmark->ArgNames({"nodes", "zoom"})->ArgsProduct({{500, 5000}, {0, 50, 180, 550, 1000, 2500}});
    benchmark->Unit(benchmark::kMillisecond);
}

constexpr const char* showOption = "--show";

// As the editor's own main(), but it ends once the project is painted.
int show(const QString& file, const QString& profile) {
    ui::MainWindow window;
    window.resize(1600, 960);
    window.start(file, profile + "/recovery");
    finishFrame();
    return window.workspace().document().project().graphs.empty() ? 1 : 0;
}

// Each in a process of its own, so that loading Qt and the fonts counts. So does closing.
void start(benchmark::State& state) {
    const QFileInfoList examples = QDir(NERVE_SOURCE_DIR "/resources/examples").entryInfoList({"*.nerve.json"});
    double slowest = 0;
    while (state.KeepRunning()) {
        for (const QFileInfo& example : examples) {
            QElapsedTimer clock;
            clock.start();
            if (QProcess::execute(QApplication::applicationFilePath(), {showOption, example.filePath()}) != 0)
                return state.SkipWithError("an example did not open");
            slowest = std::max(slowest, static_cast<double>(clock.elapsed()));
        }
    }
    state.counters["slowest_ms"] = slowest;
}

BENCHMARK(start)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(open)->Apply(ofProjects);
BENCHMARK(type)->Apply(ofProjects);
BENCHMARK(typeWithInclude)->Apply(ofProjects);
BENCHMARK(reorder)->Apply(ofProjects);
BENCHMARK(duplicateAndDelete)->Apply(ofProjects);
BENCHMARK(move)->Apply(ofProjects);
BENCHMARK(switchOffAndUndo)->Apply(ofProjects);
BENCHMARK(tune)->Apply(ofProjects);
BENCHMARK(pan)->Apply(ofZooms);
BENCHMARK(zoom)->Apply(ofZooms);

} // namespace
} // namespace nerve::bench

int main(int argc, char** argv) {
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    benchmark::Initialize(&argc, argv);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Nerve");
    QApplication::setApplicationName("nerve-editor-bench");
    // The user's own settings and recovery files stay out of it.
    const QTemporaryDir settings;
    QStandardPaths::setTestModeEnabled(true);
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path());
    if (argc == 3 && argv[1] == std::string(nerve::bench::showOption))
        return nerve::bench::show(argv[2], settings.path());
    benchmark::RunSpecifiedBenchmarks();
    return 0;
}
