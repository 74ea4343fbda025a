#include "core/preview/curve_handles.h"

#include <algorithm>

namespace nerve::preview {
namespace {

using runtime::Curve;

constexpr double leastGap = 0.01;

double tidy(double number) {
    return std::round(number * 1000) / 1000 + 0.0;
}

CurvePoint inSquare(CurvePoint point) {
    return {std::clamp(point.x, 0.0, 1.0), std::clamp(point.y, 0.0, 1.0)};
}

double unclampedHeight(const CurveForm& form, double x) {
    return runtime::bend(form.shape, form.numbers, x, form.points);
}

CurvePoint onCurve(const CurveForm& form, double x) {
    x = std::clamp(x, 0.0, 1.0);
    return {x, unclampedHeight(form, x)};
}

// Every shape is linear in its slope.
void passThrough(CurveForm& form, CurvePoint point) {
    CurveForm flat = form;
    CurveForm unit = form;
    flat.numbers.slope = 0;
    unit.numbers.slope = 1;
    const double rest = unclampedHeight(flat, point.x);
    if (const double reach = unclampedHeight(unit, point.x) - rest; std::abs(reach) > 1e-6)
        form.numbers.slope = (point.y - rest) / reach;
}

// Where the line enters and leaves the square.
std::vector<CurvePoint> endsOfLine(const CurveForm& form) {
    std::vector<CurvePoint> ends{onCurve(form, 0), onCurve(form, 1)};
    const Curve& line = form.numbers;
    if (line.slope != 0)
        for (CurvePoint& end : ends)
            end = onCurve(form, line.xShift + (std::clamp(end.y, 0.0, 1.0) - line.yShift) / line.slope);
    return ends[1].x - ends[0].x > 0 ? ends : std::vector{onCurve(form, 0), onCurve(form, 1)};
}

// A polynomial that starts at the right edge is seen to its left.
double farEnd(const Curve& curve) {
    return curve.xShift < 1 ? 1 : 0;
}

// From the middle: where a logistic has done three quarters of its rise, and where a bell has half its height.
double spread(const CurveForm& form) {
    const double k = std::max(std::abs(form.numbers.exponent), 1e-6);
    return form.shape == Shape::logistic ? std::log(3.0) / (10 * k) : std::sqrt(std::log(2.0) / (30 * k));
}

void setSpread(CurveForm& form, double distance) {
    distance = std::max(std::abs(distance), leastGap);
    const double k =
        form.shape == Shape::logistic ? std::log(3.0) / (10 * distance) : std::log(2.0) / (30 * distance * distance);
    form.numbers.exponent = std::copysign(k, form.numbers.exponent);
}

// The same curve, whose points lie where they show.
CurveForm withPlainPoints(CurveForm form) {
    if (form.points.size() < 2)
        form.points = {{0, 0}, {1, 1}};
    const Curve& curve = form.numbers;
    for (CurvePoint& point : form.points)
        point = {tidy(point.x + curve.xShift), tidy(curve.slope * point.y + curve.yShift)};
    form.numbers = {.exponent = curve.exponent};
    return form;
}

void moveLine(CurveForm& form, std::size_t handle, CurvePoint to) {
    const CurvePoint other = inSquare(endsOfLine(form)[1 - handle]);
    to.x = handle == 0 ? std::min(to.x, other.x - leastGap) : std::max(to.x, other.x + leastGap);
    Curve& line = form.numbers;
    line.slope = (to.y - other.y) / (to.x - other.x);
    line.yShift = other.y - line.slope * (other.x - line.xShift);
}

void movePolynomial(CurveForm& form, std::size_t handle, CurvePoint to) {
    Curve& curve = form.numbers;
    CurvePoint end = onCurve(form, farEnd(curve));
    if (handle == 0) {
        curve.xShift = end.x == 1 ? std::min(to.x, 0.9) : curve.xShift;
        curve.yShift = to.y;
    } else if (handle == 2) {
        end.y = to.y;
    } else if (std::abs(end.y - curve.yShift) > 1e-6) {
        const double k = -std::log2(std::clamp((to.y - curve.yShift) / (end.y - curve.yShift), 0.004, 0.95));
        // A fractional power has no value left of its start.
        curve.exponent = end.x == 1 ? tidy(k) : std::max(1.0, std::round(k));
    }
    passThrough(form, end);
}

void moveLogistic(CurveForm& form, std::size_t handle, CurvePoint to) {
    Curve& curve = form.numbers;
    if (handle == 1) {
        curve.xShift = to.x - 0.5;
    } else if (handle == 2) {
        setSpread(form, to.x - 0.5 - curve.xShift);
    } else if ((handle == 0) == (curve.exponent < 0)) {
        curve.slope = to.y - curve.yShift;
    } else {
        curve.slope += curve.yShift - to.y;
        curve.yShift = to.y;
    }
}

// A bell or a step. The top is the last handle, and the floor the first.
void moveLevels(CurveForm& form, std::size_t handle, CurvePoint to) {
    Curve& curve = form.numbers;
    if (form.shape == Shape::bell && handle == 1)
        return setSpread(form, to.x - 0.5 - curve.xShift);
    if (form.shape == Shape::step || handle != 0)
        curve.xShift = to.x - 0.5;
    const double top = handle == 0 ? curve.slope + curve.yShift : to.y;
    curve.yShift = handle == 0 ? to.y : curve.yShift;
    curve.slope = top - curve.yShift;
}

} // namespace

std::vector<CurvePoint> handlesOf(const CurveForm& form) {
    const double floor = form.numbers.yShift;
    const double top = floor + form.numbers.slope;
    const double middle = 0.5 + form.numbers.xShift;
    const double inwards = middle > 0.5 ? -1 : 1;
    std::vector<CurvePoint> handles;
    switch (form.shape) {
    case Shape::linear:
        handles = endsOfLine(form);
        break;
    case Shape::polynomial:
        handles = {{form.numbers.xShift, floor},
                   onCurve(form, (form.numbers.xShift + farEnd(form.numbers)) / 2),
                   onCurve(form, farEnd(form.numbers))};
        break;
    case Shape::logistic:
        handles = {{0, form.numbers.exponent < 0 ? top : floor},
                   onCurve(form, middle),
                   onCurve(form, middle + inwards * spread(form)),
                   {1, form.numbers.exponent < 0 ? floor : top}};
        break;
    case Shape::logit:
    case Shape::sine:
        handles = {{middle, 0.5 + floor}, onCurve(form, middle + inwards * 0.25)};
        break;
    case Shape::bell:
        handles = {{middle > 0.5 ? 0.0 : 1.0, floor}, onCurve(form, middle + inwards * spread(form)), {middle, top}};
        break;
    case Shape::step:
        handles = {{middle, floor}, {middle, top}};
        break;
    case Shape::points:
        handles = withPlainPoints(form).points;
        break;
    }
    std::transform(handles.begin(), handles.end(), handles.begin(), inSquare);
    return handles;
}

CurveForm withHandleAt(CurveForm form, std::size_t handle, CurvePoint to) {
    const std::vector<CurvePoint> handles = handlesOf(form);
    if (handle >= handles.size())
        return form;
    const Curve before = form.numbers;
    to = inSquare({tidy(to.x), tidy(to.y)});
    switch (form.shape) {
    case Shape::linear:
        moveLine(form, handle, to);
        break;
    case Shape::polynomial:
        movePolynomial(form, handle, to);
        break;
    case Shape::logistic:
        moveLogistic(form, handle, to);
        break;
    case Shape::logit:
    case Shape::sine:
        if (handle == 0) {
            form.numbers.xShift = to.x - 0.5;
            form.numbers.yShift = to.y - 0.5;
        } else {
            passThrough(form, {handles[1].x, to.y});
        }
        break;
    case Shape::bell:
    case Shape::step:
        moveLevels(form, handle, to);
        break;
    case Shape::points:
        form = withPlainPoints(form);
        to.x = handle > 0 ? std::max(to.x, form.points[handle - 1].x) : to.x;
        to.x = handle + 1 < handles.size() ? std::min(to.x, form.points[handle + 1].x) : to.x;
        form.points[handle] = to;
        break;
    }
    for (const auto member : {&Curve::slope, &Curve::exponent, &Curve::xShift, &Curve::yShift})
        if (form.numbers.*member != before.*member)
            form.numbers.*member = tidy(form.numbers.*member);
    return form;
}

CurveForm withPointAt(CurveForm form, CurvePoint at) {
    form = withPlainPoints(form);
    at = inSquare({tidy(at.x), tidy(at.y)});
    form.points.insert(
        std::find_if(form.points.begin(), form.points.end(), [&](CurvePoint point) { return point.x > at.x; }), at);
    return form;
}

CurveForm withoutPoint(CurveForm form, std::size_t handle) {
    if (form.points.size() > 2 && handle < form.points.size())
        form.points.erase(form.points.begin() + static_cast<std::ptrdiff_t>(handle));
    return form;
}

CurveForm asPoints(const CurveForm& form) {
    if (form.shape == Shape::points)
        return form;
    CurveForm lines{Shape::points};
    for (const double x : {0.0, 0.25, 0.5, 0.75, 1.0})
        lines.points.push_back({x, tidy(form.heightAt(x))});
    return lines;
}

} // namespace nerve::preview
