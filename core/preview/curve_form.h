// A curve node's settings as numbers, and its outline by the runtime's own function.
#pragma once

#include "core/project/project.h"
#include "core/runtime/utility/curve.h"

#include <functional>

namespace nerve::preview {

using runtime::CurvePoint;
using runtime::Shape;

// Its x runs from 0 to 1, whatever the range of the input.
struct CurveForm {
    Shape shape = Shape::linear;
    runtime::Curve numbers;
    std::vector<CurvePoint> points;

    double heightAt(double x) const { return runtime::respond(shape, numbers, x, points); }
};

// The value of a setting that is no plain number, by the setting's name.
using SettingValue = std::function<std::optional<double>(const std::string& setting)>;

// None unless the node is a curve. A setting whose value is not known takes its default.
std::optional<CurveForm> curveOf(const Node& node, const SettingValue& computed = {});
// The settings that differ between two forms, each with its new text, which is empty for the default.
std::vector<std::pair<std::string, std::string>> settingsThatDiffer(const CurveForm& from, const CurveForm& to);
// All that make up the form, in the same way.
std::vector<std::pair<std::string, std::string>> settingsOf(const CurveForm& form);

// From x = 0 to 1, with corners and jumps where they are.
std::vector<CurvePoint> outlineOf(const CurveForm& form);

} // namespace nerve::preview
