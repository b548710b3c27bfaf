namespace go;

/// <summary>Go's nil, for all but a function, whose nil is null.</summary>
public enum GoNil
{
    nil,
}
