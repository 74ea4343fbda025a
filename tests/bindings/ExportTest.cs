// The C# that `nerve export --format header` writes, for awkward.nerve.json and for every example.
using System;
using System.Linq;
using AwkwardBrains;
using Nerve;
using static Expect;

namespace AwkwardBrains
{
    // The action "dig" is not filled in.
    public partial class Actions
    {
        partial void ActionShout(ref NerveActionCall call, ref NerveResult result)
        {
            double volume = call.Argument(Names.ActionShoutArgumentVolume).Number;
            double pitch = call.Argument(Names.ActionShoutArgumentPitch).Number;
            call.SetOutput(Names.ActionShoutOutputEcho, 10 * volume + pitch);
            result = NerveResult.Success;
        }
    }
}

static class ExportTest
{
    // The first is another project's export, and the others name the projects.
    static void Main(string[] arguments)
    {
        True(arguments.Length > 2);
        foreach (string name in arguments.Skip(1))
            using (var program = NerveProgram.LoadFile(name + ".json"))
            {
                Type type = Type.GetType(name + "Brains.Handles", true, true);
                Equal(type.GetMethod("Find").Invoke(Activator.CreateInstance(type), new[] { program }), null);
            }

        var handles = new Handles();
        using (var other = NerveProgram.LoadFile(arguments[0]))
            Equal(handles.Find(other), "guard");
        True(handles.VariableHeard.Id != 0);

        using (var program = NerveProgram.LoadFile("awkward.json"))
        using (var world = new NerveWorld(program))
        {
            handles.Find(program);
            new Actions().Bind(world);
            NerveAgent guard = world.CreateAgent(handles.KindGuard, 1);
            world.Begin(0);
            Equal(world.Tick(guard), NerveResult.Failure);
            world.End();
            Equal(world.Get(guard, handles.VariableHeard).Number, 10 * 3 + 7);
            Equal(Names.AttributeA_1 + Names.AttributeA1 + Names.AttributeA1_, "a_1a1a1_");
            Equal(program.MemberName(handles.MemberToolC3a9pc3a9e_0E280a8c285f09f9880),
                  "\u00e9p\u00e9e \"{0}\\\u2028\u0085\U0001F600");
        }
    }
}
