<?php
namespace Raffle;

final class Drum
{
    public function odds(array $tickets): int
    {
        return intdiv(100, count($tickets));
    }

    public function announce(array $tickets): string
    {
        return $this->odds($tickets) . "%";
    }
}
