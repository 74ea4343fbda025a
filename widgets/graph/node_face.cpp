#include "widgets/graph/node_face.h"

#include "widgets/document/graph_structure.h"
#include "widgets/theme/plain_text.h"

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

std::vector<ScoreBar> barsOf(const ShownReasoner& shown, int rows, const debug::Mind* mind) {
    const auto choiceTitle = [&](const std::string& id) {
        const Node* choice = shown.graph->find(id);
        return choice ? nodeTitle(*choice) : toQt(id);
    };
    std::vector<const debug::Score*> scores;
    double highest = 1;
    if (mind)
        for (const debug::Score& score : mind->scores)
            if (score.graph == shown.graph->name && score.reasoner == shown.node->id) {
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
        for (const std::string& id : shown.node->children)
            bars.push_back({choiceTitle(id), QStringLiteral("–")});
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

// Marks the nodes that were ticked, and gives choices and considerations the figures of each choice's best row.
void showMind(std::vector<NodeFace>& faces, const Graph& graph, const GraphGeometry& geometry,
              const debug::Mind& mind) {
    const auto faceOf = [&](const std::string& id) {
        const auto found = geometry.indices.find(id);
        return found == geometry.indices.end() ? nullptr : &faces[found->second];
    };
    for (const debug::NodeVisit& visit : mind.visits)
        if (NodeFace* face = visit.graph == graph.name ? faceOf(visit.node) : nullptr)
            face->result = visit.result;
    // A case or a choice is not ticked itself, but lies on the path of the behaviour that it holds.
    for (std::size_t i = faces.size(); i-- > 0;)
        if (const int parent = geometry.boxes[i].parent;
            parent >= 0 && faces[i].result && !faces[parent].result &&
            roleOf(graph.nodes[geometry.boxes[parent].node].type) != Role::behaviour &&
            roleOf(graph.nodes[geometry.boxes[i].node].type) == Role::behaviour)
            faces[parent].result = faces[i].result;
    std::unordered_map<std::string, const debug::Score*> best;
    for (const debug::Score& score : mind.scores)
        if (score.graph == graph.name && (!best[score.choice] || isBetter(&score, best[score.choice])))
            best[score.choice] = &score;
    for (const auto& entry : best) {
        const debug::Score& score = *entry.second;
        if (NodeFace* face = faceOf(score.choice)) {
            face->figure = scoreText(score);
            if (const NodeFace* reasoner = faceOf(score.reasoner); reasoner && score.chosen && !face->result)
                face->result = reasoner->result;
        }
        for (const debug::Appraisal& appraisal : score.appraisals)
            if (NodeFace* face = faceOf(appraisal.node))
                face->figure = appraisalText(appraisal);
    }
    for (NodeFace& face : faces)
        face.faded = !face.result && face.figure.isEmpty();
}

} // namespace

std::vector<NodeFace> nodeFaces(const Project& project, const Graph& graph, const GraphGeometry& geometry,
                                const Diagnostics& problems, const debug::Mind* mind) {
    std::vector<NodeFace> faces(geometry.boxes.size());
    if (mind)
        showMind(faces, graph, geometry, *mind);
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const NodeBox& box = geometry.boxes[i];
        const Node& node = graph.nodes[box.node];
        NodeFace& face = faces[i];
        face.descriptor = findDescriptor(node.type);
        face.title = box.text.title;
        face.detail = box.text.detail;
        face.guard = box.text.guard;
        QStringList lines{face.title, face.detail, face.guard, toQt(node.help)};
        lines.removeAll(QString());
        face.toolTip = lines.join('\n');
        face.extraLines = box.extraLines;
        face.order = box.order;
        face.isRoot = node.id == graph.root;
        face.isLoose = !box.reached;
        // Two nodes may run one reasoner; its scores belong to the one that was ticked.
        if (box.scoreRows > 0)
            face.scores = barsOf(shownReasoner(project, graph, node), box.scoreRows, face.result ? mind : nullptr);
    }
    for (const Diagnostic& problem : problems.list()) {
        const Place& place = problem.place;
        const auto found = geometry.indices.find(place.partId);
        if (place.section != "graph" || place.item != graph.name || place.part != "node" ||
            found == geometry.indices.end())
            continue;
        NodeFace& face = faces[found->second];
        if (face.problem != Severity::error)
            face.problem = problem.severity;
        face.toolTip += '\n' + toQt(problem.message);
    }
    return faces;
}

} // namespace nerve::ui
