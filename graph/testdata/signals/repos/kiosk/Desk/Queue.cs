namespace Desk;

public class Queue
{
    public async Task ServeAsync()
    {
        await Call(Next());
    }

    private Ticket Next()
    {
        return waiting.First();
    }
}
