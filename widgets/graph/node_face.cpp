#include "widgets/graph/node_face.h"

#include "core/base/text.h"
#include "widgets/debugger/node_stepper.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/graph_structure.h"
#include "widgets/graph/node_coverage.h"
#include "widgets/theme/plain_text.h"
#include "widgets/utility/preview_scores.h"

#include <QCoreApplication>

#include <algorithm>

namespace nerve::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(NodeFace)
};

QString scoreText(const debug::Score& score) {
    return score.vetoed ? Text::tr("veto") : QString::number(score.utility, 'f', std::abs(score.utility) < 10 ? 2 : 0);
}

bool isBetter(const debug::Score* a, const debug::Score* b) {
    return std::tuple(a->chosen, !a->vetoed, a->utility) > std::tuple(b->chosen, !b->vetoed, b->utility);
}

std::vector<ScoreBar> barsOf(const ShownReasoner& shown, const debug::Mind* mind) {
    const int rows = shown.rows;
    const auto choiceTitle = [&](const std::string& id) {
        for (const auto& choice : shown.choices)
            if (choice.first == id)
                return choice.second;
        return toQt(id);
    };
    std::vector<const debug::Score*> scores;
    double highest = 1;
    if (mind)
        for (const debug::Score& score : mind->scores)
            if (score.graph == shown.graph && score.reasoner == shown.id) {
                scores.push_back(&score);
                highest = std::max(highest, score.utility);
            }
    if (std::ssize(scores) > rows)
        std::stable_sort(scores.begin(), scores.end(), isBetter);
    std::vector<ScoreBar> bars;
    bars.reserve(scores.size());
    for (const debug::Score* score : scores)
        bars.push_back({score->target.empty() ? choiceTitle(score->choice) : toQt(score->target), scoreText(*score),
                        score->vetoed ? 0 : std::max(0.0, score->utility) / highest, score->chosen});
    if (bars.empty())
        for (const auto& choice : shown.choices)
            bars.push_back({choice.second, QStringLiteral("–")});
    bars.resize(std::min(bars.size(), static_cast<std::size_t>(rows)));
    return bars;
}

QString appraisalText(const debug::Appraisal& appraisal) {
    QStringList parts;
    if (appraisal.base)
        parts << (*appraisal.base < 0 ? "" : "+") + shortNumber(*appraisal.base);
    if (appraisal.multiplier)
        parts << (*appraisal.multiplier > 0 ? QStringLiteral("×") + shortNumber(*appraisal.multiplier)
                                            : Text::tr("veto"));
    if (appraisal.priority)
        parts << Text::tr("p %1").arg(shortNumber(*appraisal.priority));
    return parts.join(' ');
}

NodeFace* faceOf(std::vector<NodeFace>& faces, const GraphGeometry& geometry, const std::string& id) {
    const auto found = geometry.indices.find(id);
    return found == geometry.indices.end() ? nullptr : &faces[found->second];
}

void showPath(std::vector<NodeFace>& faces, const Graph& graph, const GraphGeometry& geometry,
              const std::vector<debug::NodeVisit>& visits) {
    for (const debug::NodeVisit& visit : visits)
        if (NodeFace* face = visit.graph == graph.name ? faceOf(faces, geometry, visit.node) : nullptr)
            face->result = visit.result;
    // A case or a choice is not ticked itself, but lies on the path of the behaviour that it holds.
    for (std::size_t i = faces.size(); i-- > 0;)
        if (const int parent = geometry.boxes[i].parent; parent >= 0 && faces[i].result && !faces[parent].result &&
                                                         geometry.boxes[parent].role() != Role::behaviour &&
                                                         geometry.boxes[i].role() == Role::behaviour)
            faces[parent].result = faces[i].result;
}

// Gives choices and considerations the figures of each choice's best row.
void showScores(std::vector<NodeFace>& faces, const Graph& graph, const GraphGeometry& geometry,
                const debug::Mind& mind, bool isPreview) {
    std::unordered_map<std::string, const debug::Score*> best;
    for (const debug::Score& score : mind.scores)
        if (score.graph == graph.name && (!best[score.choice] || isBetter(&score, best[score.choice])))
            best[score.choice] = &score;
    for (const auto& entry : best) {
        const debug::Score& score = *entry.second;
        NodeFace* reasoner = faceOf(faces, geometry, score.reasoner);
        if (!reasoner || (isPreview && reasoner->result))
            continue;
        if (isPreview)
            reasoner->figure = Text::tr("preview");
        if (NodeFace* face = faceOf(faces, geometry, score.choice)) {
            face->figure = scoreText(score);
            face->isChosen = score.chosen;
            if (score.chosen && !face->result)
                face->result = reasoner->result;
        }
        for (const debug::Appraisal& appraisal : score.appraisals)
            if (NodeFace* face = faceOf(faces, geometry, appraisal.node))
                face->figure = appraisalText(appraisal);
    }
}

void showBreakpoints(std::vector<NodeFace>& faces, const Graph& graph, const GraphGeometry& geometry,
                     const std::vector<debug::Breakpoint>& breakpoints) {
    for (const debug::Breakpoint& breakpoint : breakpoints) {
        const std::string id =
            breakpoint.subject.substr(breakpoint.subject.starts_with(graph.name + '/') ? graph.name.size() + 1 : 0);
        if (NodeFace* face = isOnNode(breakpoint, graph.name, id) ? faceOf(faces, geometry, id) : nullptr) {
            face->breakpoint = face->breakpoint.value_or(false) || (breakpoint.enabled && !breakpoint.logsOnly);
            face->notes << Text::tr("Breakpoint: %1").arg(toQt(describe(breakpoint)));
        }
    }
}

// A folded node shows the problems of those that it hides.
void showProblems(std::vector<NodeFace>& faces, const Graph& graph, const GraphGeometry& geometry,
                  const Diagnostics& problems) {
    for (const Diagnostic& problem : problems.list()) {
        const Place& place = problem.place;
        const bool isHere = place.section == "graph" && place.item == graph.name && place.part == "node";
        const int index = isHere ? geometry.standIn(place.partId) : -1;
        if (index < 0)
            continue;
        NodeFace& face = faces[index];
        if (face.problem != Severity::error)
            face.problem = problem.severity;
        if (face.notes.size() < 8)
            face.notes << toQt(problem.message);
    }
}

} // namespace

std::vector<NodeFace> nodeFaces(Workspace& workspace, const Graph& graph, const GraphGeometry& geometry) {
    const debug::Mind* mind = workspace.mind();
    const PreviewScores& preview = PreviewScores::of(workspace);
    std::vector<NodeFace> faces(geometry.boxes.size());
    if (mind) {
        const NodeStepper& stepper = NodeStepper::of(workspace);
        const debug::NodeStep* step = stepper.current();
        showPath(faces, graph, geometry, step ? debug::visitsUntil(mind->steps, stepper.index()) : mind->visits);
        if (const int box = step && step->graph == graph.name ? geometry.standIn(step->node) : -1; box >= 0)
            faces[box].isCursor = true;
        showScores(faces, graph, geometry, *mind, false);
    }
    if (const debug::Mind* previewed = preview.mind(graph.name))
        showScores(faces, graph, geometry, *previewed, true);
    for (NodeFace& face : faces)
        face.faded = mind && !face.result && face.figure.isEmpty();
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const NodeBox& box = geometry.boxes[i];
        NodeFace& face = faces[i];
        face.descriptor = box.type;
        face.title = box.text.title;
        face.detail = box.text.detail;
        face.guard = box.text.guard;
        face.order = box.order;
        face.isRoot = box.id == graph.root;
        face.isLoose = !box.reached;
        face.isOff = box.isOff;
        face.isSwitch = graph.nodes[box.node].isOff;
        // Two nodes may run one reasoner; its scores belong to the one that was ticked.
        if (box.scores)
            face.scores = barsOf(*box.scores, face.result                       ? mind
                                              : box.scores->graph == graph.name ? preview.mind(graph.name)
                                                                                : nullptr);
    }
    showProblems(faces, graph, geometry, workspace.document().problems());
    showBreakpoints(faces, graph, geometry, workspace.playhead().breakpoints());
    if (const debug::Coverage* coverage = workspace.playhead().coverage(); coverage && workspace.playhead().hasBegun())
        showCoverage(faces, graph, geometry, *coverage);
    return faces;
}

QStringList inputValues(Workspace& workspace, const Graph& graph, const GraphGeometry& geometry,
                        const std::vector<NodeFace>& faces) {
    const PreviewScores& preview = PreviewScores::of(workspace);
    QStringList values;
    for (const InputBox& input : geometry.inputs) {
        const std::string text = input.text.toStdString();
        const debug::Reading* reading =
            faces[input.reasoner].result ? readingOf(*workspace.mind(), text) : preview.valueOf(graph.name, text);
        values << (reading ? toQt(reading->text) : QString());
    }
    return values;
}

const debug::Reading* readingOf(const debug::Mind& mind, const std::string& name) {
    for (const auto* readings : {&mind.variables, &mind.facts, &mind.parameters})
        if (const debug::NamedReading* reading = findNamed(*readings, name))
            return &reading->value;
    for (const debug::AssessmentTable& table : mind.assessments)
        for (const debug::NamedReading& summary : table.summaries)
            if (name == table.name + '.' + summary.name)
                return &summary.value;
    return nullptr;
}

} // namespace nerve::ui
