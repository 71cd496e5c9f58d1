"""Lists the system libraries in programs, so that none goes without its licence notice."""

_LibrariesInfo = provider("The link options of each system library.", fields = ["options"])

def _merged(targets):
    options = {}
    for target in targets:
        options.update(target[_LibrariesInfo].options)
    return options

def _collect_impl(target, ctx):
    options = _merged(getattr(ctx.rule.attr, "deps", []))
    if target.label.workspace_name == "system":
        options[target.label.name] = ctx.rule.attr.linkopts
    return [_LibrariesInfo(options = options)]

_collect = aspect(implementation = _collect_impl, attr_aspects = ["deps"])

def _linked_libraries_impl(ctx):
    out = ctx.actions.declare_file(ctx.label.name + ".json")
    ctx.actions.write(out, json.encode(_merged(ctx.attr.programs)))
    return [DefaultInfo(files = depset([out]), runfiles = ctx.runfiles([out]))]

linked_libraries = rule(
    implementation = _linked_libraries_impl,
    attrs = {"programs": attr.label_list(aspects = [_collect])},
)
