#include "io/wire/tuning.h"

#include "core/base/unicode.h"
namespace roomtone::wire {

void fill(Vec3 vector, v1::Vec3& out) {
    out.set_x(vector.x);
    out.set_y(vector.y);
    out.set_z(vector.z);
}

void fill(const Zone& zone, const Axes& axes, v1::Zone& out) {
    out.set_id(zone.name);
    (*out.mutable_settings())["blend"] = zone.blend;
    if (const auto* const sphere = std::get_if<Sphere>(&zone.shape->form())) {
        fill(axes.up_last(sphere->center), *out.mutable_sphere()->mutable_center());
        out.mutable_sphere()->set_radius(sphere->radius);
        return;
    }
    const auto& [outline, bottom, top] = std::get<Prism>(zone.shape->form());
    v1::Prism& prism = *out.mutable_prism();
    for (const auto& [x, y] : outline) {
        prism.add_points(x);
        prism.add_points(y);
    }
    prism.set_bottom(bottom);
    prism.set_top(top);
}

void fill(const Diagnostics& diagnostics, google::protobuf::RepeatedPtrField<v1::Diagnostic>& out) {
    for (const Diagnostic& diagnostic : diagnostics.sorted()) {
        v1::Diagnostic& added = *out.Add();
        added.set_severity(std::string(name_of(diagnostic.severity)));
        added.set_file(as_utf8(diagnostics.file(diagnostic.place)));
        added.set_line(diagnostic.place.line);
        added.set_column(diagnostic.place.column);
        added.set_message(as_utf8(diagnostic.message));
        added.set_cure(as_utf8(diagnostic.cure));
    }
}

void fill(const Hold& hold, v1::Hold& out) {
    out.set_kind(hold.kind);
    out.set_name(hold.name);
    out.set_value(hold.value);
}

}  // namespace roomtone::wire
