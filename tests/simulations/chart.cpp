#include <algorithm>
#include <array>
#include <cstddef>
#include <ostream>
#include <string>
#include <vector>

#include "coverage.hpp"
#include "generator.hpp"

namespace simulation {
namespace {

constexpr double margin = 60;
constexpr double panel_width = 200;
constexpr double panel_gap = 16;
constexpr double plot_top = 70;
constexpr double plot_height = 300;
constexpr double axis_floor = 0.5;

/// Coverage below the axis is drawn on it.
double height_of(double coverage) {
  return plot_top + (1 - std::max(coverage, axis_floor)) / (1 - axis_floor) * plot_height;
}

void draw_text(std::ostream& out, double x, double y, const std::string& words,
               const char* style = "text-anchor='middle'") {
  out << "<text x='" << x << "' y='" << y << "' " << style << '>' << words << "</text>\n";
}

void draw_rule(std::ostream& out, double left, double width, double coverage, const char* style) {
  out << "<path d='M" << left << ' ' << decimal(height_of(coverage), 1) << 'h' << width << "' "
      << style << "/>\n";
}

/// The designs of one size, as a strip of dots with a bar at their mean.
void draw_strip(std::ostream& out, const std::vector<outcome>& outcomes, std::size_t method,
                std::size_t subjects, double centre) {
  constexpr std::array colours{"#D55E00", "#0072B2", "#B07C00", "#009E73"};
  generator jitter(0, subjects);
  double sum = 0;
  double count = 0;
  out << "<g fill='" << colours[method] << "' fill-opacity='.5'>";
  for (const outcome& each : outcomes) {
    if (each.plan.subjects != subjects) continue;
    const double coverage = each.methods[method].coverage;
    out << "<circle cx='" << decimal(centre + 26 * (jitter.uniform() - 0.5), 1) << "' cy='"
        << decimal(height_of(coverage), 1) << "' r='2'/>";
    sum += coverage;
    ++count;
  }
  out << "</g>\n";
  if (count > 0) draw_rule(out, centre - 16, 32, sum / count, "stroke='#111' stroke-width='2'");
  draw_text(out, centre, plot_top + plot_height + 20, std::to_string(subjects));
}

void draw_panel(std::ostream& out, const std::vector<outcome>& outcomes, std::size_t method) {
  const double left = margin + static_cast<double>(method) * (panel_width + panel_gap);
  draw_text(out, left + panel_width / 2, plot_top - 12, method_names[method],
            "text-anchor='middle' font-weight='bold'");
  for (const int level : {50, 60, 70, 80, 90, 95, 100}) {
    draw_rule(out, left, panel_width, level / 100.0,
              level == 95 ? "stroke='#555' stroke-dasharray='4 3'" : "stroke='#ddd'");
    if (method > 0) continue;
    draw_text(out, left - 8, height_of(level / 100.0) + 4,
              (level == 50 ? "&#8804; " : "") + std::to_string(level) + "%", "text-anchor='end'");
  }
  const double step = panel_width / static_cast<double>(sample_sizes.size());
  for (std::size_t i = 0; i < sample_sizes.size(); ++i) {
    draw_strip(out, outcomes, method, sample_sizes[i],
               left + (static_cast<double>(i) + 0.5) * step);
  }
  draw_text(out, left + panel_width / 2, plot_top + plot_height + 40, "subjects");
}

}  // namespace

void write_chart(std::ostream& out, const std::vector<outcome>& outcomes) {
  const std::size_t methods = outcomes[0].methods.size();
  out << "<svg xmlns='http://www.w3.org/2000/svg' width='"
      << margin + static_cast<double>(methods) * (panel_width + panel_gap) << "' height='"
      << plot_top + plot_height + 56 << "' font-family='sans-serif' font-size='13' fill='#222'>\n"
      << "<rect width='100%' height='100%' fill='white'/>\n";
  draw_text(out, margin, 26,
            "How often a 95% interval holds the true value. A dot is one of " +
                std::to_string(outcomes.size()) + " simulated designs; a bar is their mean.",
            "font-size='15'");
  for (std::size_t method = 0; method < methods; ++method) draw_panel(out, outcomes, method);
  out << "</svg>\n";
}

}  // namespace simulation
