#include "core/batch/svg_charts.h"

#include "core/base/text.h"
#include "core/batch/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace nerve::batch {
namespace {

constexpr double chartWidth = 560;
constexpr double chartHeight = 280;
constexpr double left = 60;
constexpr double right = chartWidth - 20;
constexpr double top = 30;
constexpr double bottom = chartHeight - 44;
// Okabe and Ito's, which people who see colours differently can tell apart.
constexpr std::array<const char*, 6> curveColours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};

// From values to pixels, with round ends.
class Scale {
public:
    Scale(double least, double most, double from, double to) : m_from(from), m_to(to) {
        const double span = most > least && std::isfinite(most - least) ? most - least : 1;
        const double unit = std::pow(10.0, std::floor(std::log10(span / 4)));
        m_step = unit * (span / unit > 25 ? 10 : span / unit > 12 ? 5 : span / unit > 6 ? 2 : 1);
        m_least = std::floor(least / m_step + 1e-9) * m_step;
        m_steps = static_cast<int>(std::clamp(std::ceil((least + span - m_least) / m_step - 1e-9), 1.0, 20.0));
    }

    double operator()(double value) const {
        return m_from + std::clamp((value - m_least) / (m_steps * m_step), 0.0, 1.0) * (m_to - m_from);
    }
    std::vector<double> marks() const {
        std::vector<double> all;
        for (int i = 0; i <= m_steps; ++i)
            all.push_back(m_least + i * m_step);
        return all;
    }

private:
    double m_from;
    double m_to;
    double m_least = 0;
    double m_step = 1;
    int m_steps = 1;
};

// It takes in 0.
Scale scaleFor(const std::vector<Estimate>& estimates, double from, double to) {
    double least = 0;
    double most = 0;
    for (const Estimate& each : estimates)
        for (const double value : {each.mean, each.low, each.high})
            if (each.count > 0 && std::isfinite(value))
                std::tie(least, most) = std::pair(std::min(least, value), std::max(most, value));
    return {least, most, from, to};
}

std::string markOf(double value, Unit unit) {
    return fmt::format("{:.6g}{}", (std::abs(value) < 1e-12 ? 0 : value) * (unit == Unit::number ? 1 : 100),
                       unit == Unit::number ? "" : "%");
}

std::string text(double x, double y, const char* anchor, std::string_view words, const char* colour = "currentColor") {
    return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}">{}</text>)", x, y, anchor, colour,
                       escapeMarkup(words));
}

std::string line(double x1, double y1, double x2, double y2, const char* style) {
    return fmt::format(R"(<line x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}" class="{}"/>)", x1, y1, x2, y2, style);
}

std::string chart(double height, const std::string& body) {
    return fmt::format(R"(<svg viewBox="0 0 {} {}" role="img">{}</svg>)"
                       "\n",
                       chartWidth, height, body);
}

std::string shortened(const std::string& words, int most) {
    std::string cut = words;
    while (countCharacters(cut) > most ||
           (cut.size() < words.size() && countCharacters(words.substr(cut.size(), 1)) == 0))
        cut.pop_back();
    return cut.size() < words.size() ? cut + "…" : cut;
}

std::string tipOf(const Summary& summary, std::size_t arm, std::size_t metric) {
    const Outline& outline = summary.outline();
    return "<title>" +
           escapeMarkup(fmt::format("{}: {}\na typical run: {}", outline.arms[arm].label,
                                    describe(summary.estimate(arm, metric), outline.metrics[metric].unit),
                                    optionsOf(outline, arm, summary.tally(arm, metric).typical().seed))) +
           "</title>";
}

// From 0 to 1: by their values if all are numbers, else evenly.
std::vector<double> placesOf(const Axis& axis) {
    std::vector<double> places;
    for (const std::string& value : axis.values)
        places.push_back(parseNumber(value).value_or(NAN));
    const bool areNumbers = std::ranges::none_of(places, [](double each) { return std::isnan(each); }) &&
                            std::ranges::is_sorted(places) && std::isfinite(places.back() - places.front());
    for (std::size_t i = 0; i < places.size() && !areNumbers; ++i)
        places[i] = static_cast<double>(i);
    const double first = places.front();
    const double span = places.back() - first;
    for (double& place : places)
        place = span > 0 ? (place - first) / span : 0.5;
    return places;
}

// Those that would crowd each other are left out.
std::string labelsAlong(const Axis& axis, const std::vector<double>& xs) {
    std::string svg = text((left + right) / 2, chartHeight - 6, "middle", axis.name);
    double free = 0;
    for (std::size_t i = 0; i < xs.size(); ++i) {
        const std::string label = shortened(axis.values[i], 14);
        if (const double half = 3.5 * countCharacters(label) + 4; xs[i] - half >= free) {
            svg += text(xs[i], bottom + 17, "middle", label);
            free = xs[i] + half;
        }
    }
    return svg;
}

} // namespace

std::string escapeMarkup(std::string_view text) {
    std::string escaped;
    for (const char c : text)
        escaped += c == '&'                                           ? "&amp;"
                   : c == '<'                                         ? "&lt;"
                   : c == '>'                                         ? "&gt;"
                   : c == '"'                                         ? "&quot;"
                   : static_cast<unsigned char>(c) < ' ' && c != '\n' ? " "
                                                                      : std::string(1, c);
    return escaped;
}

std::string drawCurves(const Summary& summary, std::size_t metric) {
    const Outline& outline = summary.outline();
    const std::size_t curves = outline.axes.size() > 1 ? outline.axes[1].values.size() : 1;
    std::vector<Estimate> estimates;
    for (std::size_t arm = 0; arm < outline.arms.size(); ++arm)
        estimates.push_back(summary.estimate(arm, metric));
    const Scale y = scaleFor(estimates, bottom, top);
    std::vector<double> xs = placesOf(outline.axes[0]);
    for (double& x : xs)
        x = left + 10 + x * (right - left - 20);
    std::string svg = labelsAlong(outline.axes[0], xs);
    for (const double mark : y.marks())
        svg += line(left, y(mark), right, y(mark), "grid") +
               text(left - 6, y(mark) + 4, "end", markOf(mark, outline.metrics[metric].unit));
    for (std::size_t curve = 0; curve < curves; ++curve) {
        const char* const colour = curveColours[curve % curveColours.size()];
        std::string means;
        std::string band;
        std::string dots;
        for (std::size_t i = 0; i < xs.size(); ++i) {
            const Estimate& each = estimates[i * curves + curve];
            if (each.count == 0)
                continue;
            means += fmt::format("{:.1f},{:.1f} ", xs[i], y(each.mean));
            band = fmt::format("{0:.1f},{1:.1f} {3}{0:.1f},{2:.1f} ", xs[i], y(each.low), y(each.high), band);
            dots += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3.5">{}</circle>)", xs[i], y(each.mean),
                                tipOf(summary, i * curves + curve, metric));
        }
        svg += fmt::format(
            R"(<g fill="{0}"><polygon points="{1}" opacity="0.18"/><polyline points="{2}" fill="none" stroke="{0}" stroke-width="2"/>{3}</g>)",
            colour, band, means, dots);
        if (const double room = (right - left) / static_cast<double>(curves); curves > 1)
            svg += text(
                left + room * static_cast<double>(curve), 14, "start",
                shortened("● " +
                              (outline.design == Design::comparison || curve > 0 ? "" : outline.axes[1].name + " = ") +
                              outline.axes[1].values[curve],
                          static_cast<int>(room / 6.5)),
                colour);
    }
    return chart(chartHeight, svg);
}

std::string drawHeatMap(const Summary& summary, std::size_t metric) {
    const Outline& outline = summary.outline();
    const Unit unit = outline.metrics[metric].unit;
    const std::size_t rows = outline.axes[1].values.size();
    const double width = (right - left) / static_cast<double>(outline.axes[0].values.size());
    const double height = (bottom - top) / static_cast<double>(rows);
    std::vector<Estimate> estimates;
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    for (std::size_t arm = 0; arm < outline.arms.size(); ++arm)
        if (const Estimate& each = estimates.emplace_back(summary.estimate(arm, metric)); each.count > 0)
            std::tie(least, most) = std::pair(std::min(least, each.mean), std::max(most, each.mean));
    std::vector<double> xs;
    while (xs.size() < outline.axes[0].values.size())
        xs.push_back(left + (static_cast<double>(xs.size()) + 0.5) * width);
    std::string svg = labelsAlong(outline.axes[0], xs) + text(4, 14, "start", shortened(outline.axes[1].name, 30));
    if (least < most)
        svg += text(right, 14, "end", fmt::format("pale {}, dark {}", describe(least, unit), describe(most, unit)));
    for (std::size_t arm = 0; arm < estimates.size(); ++arm) {
        const double x = xs[arm / rows];
        const double y = bottom - (static_cast<double>(arm % rows) + 0.5) * height;
        if (arm < rows && arm % static_cast<std::size_t>(std::ceil(14 / height)) == 0)
            svg += text(left - 6, y + 4, "end", shortened(outline.axes[1].values[arm], 7));
        if (estimates[arm].count == 0)
            continue;
        const double share = most > least ? (estimates[arm].mean - least) / (most - least) : most > 0 ? 1 : 0;
        svg += fmt::format(
            R"svg(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="hsl(205,70%,{:.0f}%)">{}</rect>)svg",
            x - width / 2, y - height / 2, width, height, 94 - 70 * share, tipOf(summary, arm, metric));
        if (width >= 44 && height >= 15)
            svg += text(x, y + 4, "middle", describe(estimates[arm].mean, unit), share > 0.55 ? "#fff" : "#111");
    }
    return chart(chartHeight, svg);
}

std::string drawBars(const std::vector<Bar>& bars, Unit unit, bool areDifferences) {
    constexpr double rowHeight = 22;
    constexpr double labelWidth = 200;
    const double end = 6 + rowHeight * static_cast<double>(bars.size());
    std::vector<Estimate> estimates;
    estimates.reserve(bars.size());
    for (const Bar& bar : bars)
        estimates.push_back(bar.estimate);
    const Scale x = scaleFor(estimates, labelWidth + 10, right);
    std::string svg;
    for (const double mark : x.marks())
        svg += line(x(mark), 0, x(mark), end, "grid") + text(x(mark), end + 15, "middle", markOf(mark, unit));
    for (double y = 14; const Bar& bar : bars) {
        const Estimate& each = bar.estimate;
        svg += text(labelWidth, y + 4, "end", shortened(bar.label, 30));
        if (each.count > 0)
            svg +=
                fmt::format(
                    R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="14" fill="{}" opacity="0.7"><title>{}</title></rect>)",
                    std::min(x(0), x(each.mean)), y - 7, std::abs(x(each.mean) - x(0)),
                    curveColours[each.mean < 0 ? 1 : 0],
                    escapeMarkup(bar.label + ": " + describe(each, unit, areDifferences))) +
                line(x(each.low), y, x(each.high), y, "whisker");
        y += rowHeight;
    }
    return chart(end + 22, svg);
}

} // namespace nerve::batch
