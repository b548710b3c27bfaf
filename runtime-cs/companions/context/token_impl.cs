using System.Threading;

namespace go;

public static partial class context_package
{
    public readonly partial struct Context
    {
        /// <summary>A context that is canceled with the token, and lives as long as the token's source.</summary>
        public static implicit operator Context(CancellationToken token)
        {
            if (!token.CanBeCanceled)
            {
                return Background();
            }
            var (context, cancel) = WithCancel(Background());
            token.Register(cancel);
            return context;
        }
    }
}
