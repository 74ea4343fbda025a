#include "core/preview/curve_form.h"

#include "core/base/text.h"
#include "core/nodes/descriptor.h"

#include <algorithm>

namespace nerve::preview {
namespace {

constexpr std::pair<const char*, double runtime::Curve::*> numberSettings[] = {{"slope", &runtime::Curve::slope},
                                                                               {"exponent", &runtime::Curve::exponent},
                                                                               {"x_shift", &runtime::Curve::xShift},
                                                                               {"y_shift", &runtime::Curve::yShift}};

const std::vector<std::string_view>& shapeNames() {
    return findNamed(findDescriptor("curve")->settings, "shape")->options;
}

// As many as are well formed.
std::vector<CurvePoint> pointsIn(const Json& setting) {
    const Json list = setting.isArray() ? setting : parseJson(settingText(setting)).value.value_or(Json());
    std::vector<CurvePoint> points;
    for (const Json& pair : list.items()) {
        if (!pair.isArray() || pair.size() != 2 || !pair.items()[0].isNumber() || !pair.items()[1].isNumber() ||
            (!points.empty() && pair.items()[0].asNumber() < points.back().x))
            break;
        points.push_back({pair.items()[0].asNumber(), pair.items()[1].asNumber()});
    }
    return points;
}

} // namespace

std::optional<CurveForm> curveOf(const Node& node, const SettingValue& computed) {
    if (node.type != "curve")
        return std::nullopt;
    CurveForm form{.points = pointsIn(node.settings["points"])};
    const auto shape = std::find(shapeNames().begin(), shapeNames().end(), trim(settingText(node.settings["shape"])));
    if (shape != shapeNames().end())
        form.shape = static_cast<Shape>(shape - shapeNames().begin());
    for (const auto& [name, member] : numberSettings) {
        const std::string text(trim(settingText(node.settings[name])));
        std::optional<double> value = parseNumber(text);
        if (!value && !text.empty() && computed)
            value = computed(name);
        form.numbers.*member = value.value_or(form.numbers.*member);
    }
    return form;
}

std::vector<std::pair<std::string, std::string>> settingsOf(const CurveForm& form) {
    std::vector<std::pair<std::string, std::string>> settings{
        {"shape", std::string(form.shape == Shape::linear ? "" : shapeNames()[static_cast<std::size_t>(form.shape)])}};
    for (const auto& [name, member] : numberSettings)
        settings.emplace_back(name, form.numbers.*member == runtime::Curve().*member
                                        ? std::string()
                                        : formatNumber(form.numbers.*member));
    Json points;
    for (const CurvePoint& point : form.points)
        points.push(Json().push(point.x).push(point.y));
    settings.emplace_back("points", points.isNull() ? std::string() : writeJsonLine(points));
    return settings;
}

std::vector<std::pair<std::string, std::string>> settingsThatDiffer(const CurveForm& from, const CurveForm& to) {
    const auto before = settingsOf(from);
    auto after = settingsOf(to);
    std::erase_if(
        after, [&](const auto& setting) { return std::find(before.begin(), before.end(), setting) != before.end(); });
    return after;
}

std::vector<CurvePoint> outlineOf(const CurveForm& form) {
    constexpr int steps = 96;
    constexpr double hair = 1e-9;
    std::vector<double> xs;
    for (int i = 0; i <= steps; ++i)
        xs.push_back(static_cast<double>(i) / steps);
    const auto addCorner = [&](double x) {
        for (const double side : {x + form.numbers.xShift - hair, x + form.numbers.xShift + hair})
            xs.push_back(std::clamp(side, 0.0, 1.0));
    };
    if (form.shape == Shape::step || form.shape == Shape::bell)
        addCorner(0.5);
    if (form.shape == Shape::points)
        for (const CurvePoint& point : form.points)
            addCorner(point.x);
    std::sort(xs.begin(), xs.end());
    std::vector<CurvePoint> outline;
    for (const double x : xs)
        if (const double y = form.heightAt(x); !std::isnan(y))
            outline.push_back({x, y});
    return outline;
}

} // namespace nerve::preview
